package io.github.unrman.benchmarks.codec;

import io.github.unrman.rman.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A stretch of the datafile of the benchmark table. */
public final class TableBlocks {
    static final int BYTES = 8 << 20;

    /** Enough to fill the stretch. */
    private static final int ROWS = 50_000;

    /** The file's header and space bitmaps, which are nearly all zeros. */
    private static final int SKIPPED_BYTES = 1 << 20;

    private TableBlocks() {}

    public static byte[] generate() throws IOException {
        Database database = new Database("ORCL").withoutUndo();
        BenchmarkTable.addTo(database, ROWS);
        Path folder = Files.createTempDirectory("unrman-codec");
        List<Path> files = database.write(folder).paths();
        Path largest = files.stream()
                .max(Comparator.comparingLong(file -> file.toFile().length()))
                .orElseThrow();
        byte[] datafile = Files.readAllBytes(largest);
        for (Path file : files) {
            Files.delete(file);
        }
        Files.delete(folder);
        return Arrays.copyOfRange(datafile, SKIPPED_BYTES, SKIPPED_BYTES + BYTES);
    }

    static byte[] encode(Codec codec, byte[] blocks) {
        String name = codec == Codec.DEFLATE ? "RAW_DEFLATE" : codec.name();
        return io.github.unrman.testdata.backup.codec.Codec.valueOf(name).encode(blocks);
    }
}
