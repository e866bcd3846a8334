package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.live.LocalPostgres;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;

/** The main table into an empty table of a PostgreSQL on this machine, beside psql's copy of the same rows from a file. */
final class LoadComparison {
    private static final String CHECKSUM = "SELECT COUNT(*), SUM(HASHTEXT(t::text)) FROM events t";

    private LoadComparison() {}

    static void run(Bench bench) throws Exception {
        Path source = bench.data.backup(Recipe.MAIN, bench.rows).source();
        Path text = bench.scratch("events.txt");
        try (LocalPostgres postgres = LocalPostgres.start("-c max_wal_size=8GB")) {
            String url = postgres.newDatabase();
            Path driver = Path.of(DriverManager.getDriver(url)
                    .getClass()
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            // PostgreSQL has no nanoseconds.
            Job load = bench.unrman("load", source, "--table", BenchmarkTable.NAME, "--timestamp-unit", "micros")
                    .with(
                            "--jdbc",
                            url,
                            "--driver",
                            driver,
                            "--user",
                            LocalPostgres.USER,
                            "--into",
                            "events",
                            "--mode",
                            "append")
                    .setting("UNRMAN_PASSWORD", postgres.password())
                    .inSmallHeap();
            load.run();
            List<String> loaded = printed(psql(bench, postgres, url, CHECKSUM));
            psql(bench, postgres, url, "COPY events TO STDOUT").printingTo(text).run();
            Job copy = psql(
                    bench,
                    postgres,
                    url,
                    "\\copy events FROM '" + text.toString().replace("'", "''") + "'");
            Job empty = psql(bench, postgres, url, "TRUNCATE events; CHECKPOINT");
            List<Timing> best = bench.race(bench.tries, empty, load, empty, copy);
            if (!loaded.get(0).startsWith(bench.rows + "|")
                    || !loaded.equals(printed(psql(bench, postgres, url, CHECKSUM)))) {
                throw new IllegalStateException("the load and the copy differ: " + loaded);
            }
            bench.report.times(
                    "Load into PostgreSQL, 512 MB heap",
                    best.get(1),
                    "psql \\copy",
                    best.get(3),
                    Target.timesAsMuch(1.2, Target.NONE));
        }
    }

    private static Job psql(Bench bench, LocalPostgres postgres, String url, String command) {
        return bench.job(
                        postgres.program("psql"),
                        "-XAt",
                        "-U",
                        LocalPostgres.USER,
                        "-c",
                        command,
                        url.substring("jdbc:".length()))
                .setting("PGPASSWORD", postgres.password());
    }

    private static List<String> printed(Job job) throws Exception {
        job.run();
        return job.printed();
    }
}
