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
    private static final long LOG_BYTES = 10_000_000_000L;
    private static final int LOGS = 8;

    private RedoComparisons() {}

    static void run(Bench bench) throws Exception {
        long bytes = bench.scaled(LOG_BYTES);
        String size = String.format(Locale.ROOT, "%.1f GB of redo", bytes / 1e9);
        Path folder = generate(bench, bytes);
        Path tenth = generate(bench, bytes / 10);
        List<Path> logs = FileTrees.files(folder.resolve("logs"));

        List<Timing> stored = bench.race(
                2 * bench.tries,
                export(bench, folder).fromDisk(logs),
                read(bench, folder).fromDisk(logs));
        check(bench, folder);
        bench.report.times(
                size + " for one table, 512 MB heap",
                stored.get(0),
                "cat, both from disk",
                stored.get(1),
                Target.timesFaster(0.5, 0.8));

        List<Timing> cached = bench.race(bench.tries, export(bench, folder), read(bench, folder));
        bench.report.times(
                size + ", in the page cache",
                cached.get(0),
                "cat",
                cached.get(1),
                Target.timesFaster(Target.NONE, 0.5));

        read(bench, tenth).run();
        Timing small = bench.best(export(bench, tenth));
        check(bench, tenth);
        bench.report.times(
                size + ", in the page cache", cached.get(0), "a tenth of it", small, Target.timesAsMuch(11, 10));
    }

    private static Job read(Bench bench, Path folder) {
        return bench.job("sh", "-c", "cat \"$0\"/logs/* >/dev/null", folder);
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
            FileTrees.delete(folder.resolve("origin"));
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
