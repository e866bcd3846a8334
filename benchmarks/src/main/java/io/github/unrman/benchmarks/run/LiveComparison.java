package io.github.unrman.benchmarks.run;

import io.github.unrman.LiveDatabase;
import io.github.unrman.LiveOptions;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Scan;
import io.github.unrman.ScanOptions;
import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.live.SimulatedOracle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The main table over JDBC beside its backup, both through the Java API. The server is H2 in this process, whose work
 * and the making of {@code oracle.sql} values are in the time; Oracle and a network are not.
 */
final class LiveComparison {
    private static final long ROWS = 300_000;
    private static final int ROWS_PER_BLOCK = 35;

    private LiveComparison() {}

    static void run(Bench bench) throws Exception {
        long rows = bench.scaled(ROWS);
        Path source = bench.data.backup(Recipe.MAIN, rows).source();
        Path liveFile = bench.scratch("live.parquet");
        Path backupFile = bench.scratch("backup.parquet");
        OpenOptions options = new OpenOptions().cacheFolder(null).overwrite(true);
        try (SimulatedOracle oracle = new SimulatedOracle();
                LiveDatabase live = LiveDatabase.open(
                        oracle.url(), new LiveOptions(options).login(SimulatedOracle.USER, SimulatedOracle.PASSWORD));
                OracleBackup backup = OracleBackup.open(List.of(source.toString()), options)) {
            oracle.table(BenchmarkTable.NAME, BenchmarkTable.COLUMNS, ROWS_PER_BLOCK)
                    .insert(rows, BenchmarkTable::row);
            Timing overJdbc = best(bench, live.scan(BenchmarkTable.NAME, new ScanOptions()), liveFile);
            Timing fromBackup = best(bench, backup.table(BenchmarkTable.NAME).scan(), backupFile);
            Fingerprint.of(liveFile).requireRows(rows).requireSameAs(Fingerprint.of(backupFile));
            bench.report.times(
                    "Export over JDBC from H2", overJdbc, "Export from a backup", fromBackup, Target.REPORTED);
        }
    }

    /** It makes one try more than usual, since the first compiles the code. */
    private static Timing best(Bench bench, Scan scan, Path file) throws Exception {
        List<Timing> timings = new ArrayList<>();
        for (int i = 0; i <= bench.tries; i++) {
            timings.add(Timing.of(() -> scan.export(file)));
        }
        return Collections.min(timings, Comparator.comparingDouble(Timing::seconds));
    }
}
