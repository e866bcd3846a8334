package io.github.unrman.testdata;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.history.Scenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Files for tests that need only some contents to wrap, cut or damage. They are Oracle's if there is a corpus, and the
 * writer's otherwise. All are little-endian, and must not be changed.
 */
public final class AnyFiles {
    private static @Nullable List<Path> writtenDatafiles;
    private static @Nullable Path writtenLog;

    private AnyFiles() {}

    /** Smallfile datafiles 9 and 10 of one database, with 8K blocks: {@link #ofRows} and {@link #ofImages}. */
    public static synchronized List<Path> datafiles() {
        if (Corpus.isPresent()) {
            return List.of(Corpus.path("real/datafiles/TS_LIVRARIA.DBF"), Corpus.path("real/datafiles/TS_BLOB.DBF"));
        }
        if (writtenDatafiles == null) {
            writtenDatafiles = writeDatafiles();
        }
        return writtenDatafiles;
    }

    /** A datafile that compresses well. */
    public static Path ofRows() {
        return datafiles().get(0);
    }

    /** A datafile whose BLOBs do not compress. */
    public static Path ofImages() {
        return datafiles().get(1);
    }

    /** An archived log with 512-byte blocks. */
    public static synchronized Path archivedLog() {
        if (Corpus.isPresent()) {
            return Corpus.path("real/redo/23ai-archived-log.dbf");
        }
        if (writtenLog == null) {
            Path folder = temporaryFolder();
            writtenLog = new Scenario(1)
                    .steps(100)
                    .threads(1)
                    .logsPerThread(1)
                    .byteOrder(ByteOrder.LITTLE_ENDIAN)
                    .run(folder)
                    .writeLogs(folder.resolve("logs"))
                    .get(0)
                    .path();
            deleteOnExit(folder);
        }
        return writtenLog;
    }

    private static List<Path> writeDatafiles() {
        Database database = new Database("XE");
        for (int file = 2; file < 9; file++) {
            database.tablespace("SPARE" + file);
        }
        Tablespace books = database.tablespace("BOOKS");
        Tablespace images = database.tablespace("IMAGES");
        for (int table = 0; table < 9; table++) {
            database.table("SHOP.BOOKS" + table, "ID NUMBER, TITLE VARCHAR2(80)")
                    .in(books)
                    .rows(3400, row -> new Object[] {row, "Volume " + row + " of the collected works"});
        }
        database.table("SHOP.IMAGES", "ID NUMBER, IMAGE BLOB").in(images).rows(3, row -> {
            byte[] image = new byte[200_000];
            new Random(row).nextBytes(image);
            return new Object[] {row, image};
        });
        Path folder = temporaryFolder();
        WrittenDatabase written = database.write(folder);
        deleteOnExit(folder);
        return List.of(written.paths(books).get(0), written.paths(images).get(0));
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("unrman-any");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void deleteOnExit(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.forEach(file -> file.toFile().deleteOnExit());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
