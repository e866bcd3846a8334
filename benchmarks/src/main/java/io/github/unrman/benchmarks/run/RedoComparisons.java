package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What it costs to take one small table through logs that are mostly about others. */
final class RedoComparisons {
    private static final long USUAL_BYTES = 1_000_000_000;
    private static final int LOGS = 8;

    private RedoComparisons() {}

    static void run(Bench bench) throws Exception {
        long bytes = bench.scaled(USUAL_BYTES);
        Path usual = generate(bench, bytes);
        Job read = bench.job("sh", "-c", "cat \"$0\"/logs/* >/dev/null", usual);
        read.run();
        List<Timing> best = bench.race(bench.tries, export(bench, usual), read);
        check(bench, usual);
        bench.report.times(
                "Logs scanned for one table",
                best.get(0),
                "cat from the page cache",
                best.get(1),
                Target.timesFaster(0.5, 0.8));

        Path tenfold = generate(bench, 10 * bytes);
        Timing large =
                bench.race(Math.min(2, bench.tries), export(bench, tenfold)).get(0);
        check(bench, tenfold);
        bench.report.times(
                String.format(Locale.ROOT, "%.1f GB of redo, 512 MB heap", 10 * bytes / 1e9),
                large,
                "a tenth of it",
                best.get(0),
                Target.timesAsMuch(11, 10));
    }

    private static Path generate(Bench bench, long bytes) throws Exception {
        return bench.data.folder("redo", bytes, folder -> {
            History history = new Scenario(1).logsPerThread(LOGS).run(folder);
            history.busyCopy(history.firstScn(), history.scnAt(0.1)).writeTo(folder.resolve("backup"));
            history.writeLogs(folder.resolve("logs"), bytes);
            Files.write(
                    folder.resolve("answer"),
                    List.of(
                            history.orders().name(),
                            "" + history.orders().rowsAt(history.lastScn()).size()));
            Folders.delete(folder.resolve("origin"));
        });
    }

    private static Job export(Bench bench, Path folder) throws IOException {
        return bench.export(folder.resolve("backup"), answer(folder).get(0), output(bench))
                .with("--as-of", "latest", folder.resolve("logs"))
                .inSmallHeap();
    }

    private static void check(Bench bench, Path folder) throws Exception {
        Fingerprint.of(output(bench)).requireRows(Long.parseLong(answer(folder).get(1)));
    }

    private static List<String> answer(Path folder) throws IOException {
        return Files.readAllLines(folder.resolve("answer"));
    }

    private static Path output(Bench bench) {
        return bench.scratch("recovered.parquet");
    }
}
