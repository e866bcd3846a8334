package io.github.unrman.benchmarks.run;

import io.github.unrman.Compression;
import io.github.unrman.Format;
import io.github.unrman.ScanOptions;
import java.util.List;
import java.util.Locale;

/** The main table's backup, exported with other options. */
final class OutputShapes {
    static final List<Shape> ALL = List.of(
            parquet(Compression.SNAPPY),
            parquet(Compression.GZIP),
            parquet(Compression.LZ4),
            parquet(Compression.NONE),
            Shape.written("--format csv", Format.CSV, "--format", "csv"),
            Shape.written("--format jsonl", Format.JSON_LINES, "--format", "jsonl"),
            Shape.queried("--query", "SELECT * FROM BENCH.EVENTS WHERE AMOUNT > -1000 AND CITY NOT LIKE '%xyz%'"),
            Shape.scanned("--rowid", new ScanOptions().rowId(true), "--rowid"),
            Shape.scanned(
                    "--select of 2 columns", new ScanOptions().select(List.of("ID,TOKEN")), "--select", "ID,TOKEN"));

    private OutputShapes() {}

    private static Shape parquet(Compression compression) {
        String name = compression.name().toLowerCase(Locale.ROOT);
        return Shape.written("--compression " + name, Format.parquet(compression), "--compression", name);
    }
}
