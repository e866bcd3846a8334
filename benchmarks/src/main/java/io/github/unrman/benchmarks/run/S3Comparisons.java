package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.server.HttpProxy;
import io.github.unrman.testdata.server.LocalS3;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Exports with no index from a MinIO on this machine, behind a proxy that delays each request. */
final class S3Comparisons {
    private static final Duration DELAY = Duration.ofMillis(30);

    /** About 10 GB. */
    private static final long LARGE_ROWS = 43_000_000;

    private static final int MAX_REQUESTS = 300;

    private S3Comparisons() {}

    static void run(Bench bench) throws Exception {
        Path store = Files.createDirectory(bench.scratch("store"));
        try (LocalS3 s3 = new LocalS3(store);
                HttpProxy proxy = new HttpProxy(s3.port(), DELAY)) {
            largeExport(bench, s3, proxy, bench.rows);
            largeExport(bench, s3, proxy, bench.scaled(LARGE_ROWS));
            smallTable(bench, s3, proxy);
        } finally {
            FileTrees.delete(store);
        }
    }

    private static void largeExport(Bench bench, LocalS3 s3, HttpProxy proxy, long rows) throws Exception {
        Path backup = bench.data.backup(Recipe.MAIN, rows).source();
        Path remote = bench.scratch("remote.parquet");
        Path local = bench.scratch("local.parquet");
        List<Timing> best = bench.race(
                bench.tries,
                export(bench, s3, proxy, s3.upload(backup, "main" + rows), BenchmarkTable.NAME, remote),
                bench.export(backup, BenchmarkTable.NAME, local));
        Fingerprint.of(remote).requireRows(rows).requireSameAs(Fingerprint.of(local));
        bench.report.times(
                String.format(Locale.ROOT, "Export of %,d rows from S3, 30 ms added to each request", rows),
                best.get(0),
                "from local files",
                best.get(1),
                Target.timesAsMuch(1.5, Target.NONE));
    }

    private static void smallTable(Bench bench, LocalS3 s3, HttpProxy proxy) throws Exception {
        String url = s3.upload(new Haystack(bench, bench.scaled(LARGE_ROWS)).backup(Haystack.Way.PLAIN), "haystack");
        Path output = bench.scratch("small.parquet");
        proxy.takeCount();
        export(bench, s3, proxy, url, Haystack.SMALL, output).run();
        Fingerprint.of(output).requireRows(Haystack.SMALL_ROWS);
        bench.report.count("Requests for a 10 MB table in a large backup in S3", proxy.takeCount(), MAX_REQUESTS);
    }

    private static Job export(Bench bench, LocalS3 s3, HttpProxy proxy, String url, String table, Path output) {
        Job job = bench.unrman("export", url, "--table", table, "-o", output).deletingFirst(output);
        s3.environment(proxy.endpoint()).forEach(job::setting);
        return job;
    }
}
