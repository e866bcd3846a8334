package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.DuckDbWriter;
import io.github.unrman.benchmarks.peer.OracleSqlWriter;
import io.github.unrman.benchmarks.peer.ShortRows;
import io.github.unrman.benchmarks.peer.StoredRows;
import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Our whole export against peers that do only part of that work. */
final class ExportComparisons {
    private ExportComparisons() {}

    static void againstDuckDb(Bench bench) throws Exception {
        Path source = bench.data.backup(Recipe.MAIN, bench.rows).source();
        try (Resident duckDb = bench.java(DuckDbWriter.class, bench.rows, 2).start()) {
            race(bench, source, BenchmarkTable.NAME, "parquet", duckDb, Target.timesFaster(1.8, 2.5));
        }
    }

    static void againstDuckDb(Bench bench, ShortRows table) throws Exception {
        Path source = bench.data
                .backup(Recipe.of(table.name(), table::addTo), bench.rows)
                .source();
        try (Resident duckDb =
                bench.java(DuckDbWriter.class, bench.rows, 2, table).start()) {
            for (String format : List.of("parquet", "csv")) {
                race(bench, source, table.table(), format, duckDb, Target.timesFaster(1.5, 2));
            }
        }
    }

    private static void race(Bench bench, Path source, String table, String format, Resident duckDb, Target target)
            throws Exception {
        Path ourFile = bench.scratch("ours." + format);
        Path theirFile = bench.scratch("duckdb." + format);
        List<Timing> best = bench.race(
                2 * bench.tries,
                bench.export(source, table, ourFile).with("--threads", 2),
                () -> duckDb.run(theirFile.toString()));
        Fingerprint.of(ourFile).requireRows(bench.rows).requireSameAs(Fingerprint.of(theirFile));

        String measure = table + " to " + format;
        bench.report.times(measure + ", 2 threads", best.get(0), "DuckDB writing from memory", best.get(1), target);
        bench.report.sizes(
                measure + ", our file",
                Files.size(ourFile),
                "DuckDB's",
                Files.size(theirFile),
                Target.timesAsMuch(1.1, Target.NONE));
        Files.delete(ourFile);
        Files.delete(theirFile);
    }

    static void againstOracleSql(Bench bench) throws Exception {
        Path storedRows = bench.data
                .folder("stored rows", bench.rows, folder -> StoredRows.write(folder.resolve("rows"), bench.rows))
                .resolve("rows");
        Path ourFile = bench.scratch("ours.parquet");
        Path smallHeapFile = bench.scratch("small-heap.parquet");
        Path theirFile = bench.scratch("oracle-sql.parquet");
        List<Timing> ours = bench.race(
                bench.tries,
                export(bench, ourFile, 1),
                export(bench, smallHeapFile, 1).inSmallHeap());
        Timing theirs = bench.java(OracleSqlWriter.class, theirFile, storedRows).bestByItsOwnClock();
        Fingerprint.of(ourFile).requireRows(bench.rows).requireSameAs(Fingerprint.of(theirFile));
        Fingerprint.requireSameBytes(ourFile, smallHeapFile);

        String peer = "oracle.sql into ParquetWriter";
        bench.report.times("Export, 1 thread", ours.get(0), peer, theirs, Target.timesFaster(4, 6));
        bench.report.times(
                "Export, 1 thread, 512 MB heap", ours.get(1), peer, theirs, Target.timesFaster(3, Target.NONE));
    }

    private static Job export(Bench bench, Path output, int threads) throws Exception {
        Path source = bench.data.backup(Recipe.MAIN, bench.rows).source();
        return bench.export(source, BenchmarkTable.NAME, output).with("--threads", threads);
    }
}
