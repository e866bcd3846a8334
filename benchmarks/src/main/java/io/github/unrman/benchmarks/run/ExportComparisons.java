package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.DuckDbWriter;
import io.github.unrman.benchmarks.peer.OracleSqlWriter;
import io.github.unrman.benchmarks.peer.StoredRows;
import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Our whole export of the main table against peers that do only part of that work. */
final class ExportComparisons {
    private ExportComparisons() {}

    static void againstDuckDb(Bench bench) throws Exception {
        Path ourFile = bench.scratch("ours.parquet");
        Path theirFile = bench.scratch("duckdb.parquet");
        List<Timing> best;
        Job export = export(bench, ourFile, 2);
        try (Resident duckDb =
                bench.java(DuckDbWriter.class, theirFile, bench.rows, 2).start()) {
            best = bench.race(2 * bench.tries, export, duckDb);
        }
        Fingerprint.of(ourFile).requireRows(bench.rows).requireSameAs(Fingerprint.of(theirFile));

        bench.report.times(
                "Export, 2 threads",
                best.get(0),
                "DuckDB writing from memory",
                best.get(1),
                Target.timesFaster(1.5, 2));
        bench.report.sizes(
                "Our file",
                Files.size(ourFile),
                "DuckDB's",
                Files.size(theirFile),
                Target.timesAsMuch(1.1, Target.NONE));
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
