package io.github.unrman.benchmarks.run;

import io.github.unrman.model.OrderedWork;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.Rewrite;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.fixture.Generate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A small table at a seeded place among the main table's rows, in eight interleaved files of unequal lengths. The
 * datafiles are written once, and backed up in every way.
 */
final class Haystack {
    static final String SMALL = "BENCH.SMALL";

    /** About 10 MB, whatever the scale. */
    static final long SMALL_ROWS = 43_000;

    private static final int FILES = 8;
    private static final int CHUNK_BYTES = 256 << 10;
    private static final int LEVEL_1S = 6;
    private static final int ONE_CHANGED_IN = 100;
    private static final long SCNS_PER_DAY = 400_000;
    private static final long SEED = 15;

    /** A way to back it up. Level 1s lie on top of the plain backup. */
    enum Way {
        PLAIN("plain"),
        BASIC("BASIC"),
        LOW("LOW"),
        ZLIB("chunked zlib"),
        CHAIN("through six level 1s");

        final String words;

        Way(String words) {
            this.words = words;
        }

        Layout layout() {
            Layout plain = Generate.plainest();
            return switch (this) {
                case PLAIN, CHAIN -> plain;
                case BASIC -> plain.with(Axis.CODEC, Codec.KGC);
                case LOW -> plain.with(Axis.CODEC, Codec.LZO);
                case ZLIB -> plain.with(Axis.CODEC, Codec.ZLIB).with(Axis.CHUNK_BYTES, CHUNK_BYTES);
            };
        }
    }

    private final Path folder;

    /** With no rows, the small table is alone. */
    Haystack(Bench bench, long rows) throws Exception {
        folder = bench.data.folder("haystack", rows, target -> write(rows, target));
    }

    /** The folder of one backup. */
    Path backup(Way way) {
        return folder.resolve(way.name());
    }

    private static void write(long rows, Path folder) throws IOException {
        Path datafiles = folder.resolve("datafiles");
        List<Path> files = describe(rows).write(datafiles).paths();
        List<WrittenBackup> full = OrderedWork.map(
                List.of(Way.PLAIN, Way.BASIC, Way.LOW, Way.ZLIB),
                Runtime.getRuntime().availableProcessors(),
                way -> level0(way, files, folder));
        Path chain = Files.createDirectory(folder.resolve(Way.CHAIN.name()));
        WrittenBackup parent = full.get(0);
        for (Path piece : parent.paths()) {
            Files.createLink(chain.resolve(piece.getFileName()), piece);
        }
        for (int day = 1; day <= LEVEL_1S; day++) {
            for (int file = 0; file < files.size(); file++) {
                Rewrite.nextDay(files.get(file), SCNS_PER_DAY, ONE_CHANGED_IN, 100L * day + file);
            }
            parent = Backup.of(Way.CHAIN.layout())
                    .datafiles(files)
                    .level1Since(parent)
                    .writeTo(chain);
        }
        FileTrees.delete(datafiles);
    }

    private static WrittenBackup level0(Way way, List<Path> files, Path folder) {
        try {
            return Backup.of(way.layout()).datafiles(files).level0().writeTo(folder.resolve(way.name()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Database describe(long rows) {
        Database database = new Database("BENCH");
        SplittableRandom random = new SplittableRandom(SEED);
        double[] lengths = random.doubles(FILES, 0.7, 1.3).toArray();
        int home = random.nextInt(FILES);
        double place = random.nextDouble();
        for (int file = 0; file < FILES; file++) {
            if (rows == 0 && file != home) {
                continue;
            }
            Tablespace space = database.tablespace("HAY" + file);
            long own = (long)
                    ((double) rows * lengths[file] / Arrays.stream(lengths).sum());
            long before = file == home ? (long) (place * (double) own) : own;
            add(database, "BENCH.BEFORE" + file, space, file * rows, before);
            add(database, SMALL, space, 0, file == home ? SMALL_ROWS : 0);
            add(database, "BENCH.AFTER" + file, space, file * rows + before, own - before);
        }
        return database;
    }

    private static void add(Database database, String name, Tablespace space, long firstRow, long rows) {
        if (rows > 0) {
            database.table(name, BenchmarkTable.COLUMNS)
                    .in(space)
                    .rows(rows, row -> BenchmarkTable.row(firstRow + row));
        }
    }
}
