package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What it costs to replay, and to list, the changes of a table that the logs are mostly about. */
final class BusyTableComparisons {
    private static final long STEPS = 200_000;

    private BusyTableComparisons() {}

    static void run(Bench bench) throws Exception {
        Path folder = generate(bench, bench.scaled(STEPS));
        List<String> model = Files.readAllLines(folder.resolve("model"));
        String table = model.get(0);
        Path rows = bench.scratch("replayed.parquet");
        Path changes = bench.scratch("changes.parquet");
        List<Timing> best = bench.race(
                bench.tries,
                bench.export(folder.resolve("backup"), table, rows).with("--as-of", "latest", folder.resolve("logs")),
                bench.unrman(
                                "changes",
                                folder.resolve("backup"),
                                folder.resolve("logs"),
                                "--table",
                                table,
                                "-o",
                                changes)
                        .deletingFirst(changes),
                bench.export(folder.resolve("backup"), table, bench.scratch("before.parquet")),
                bench.unrman("history", folder.resolve("backup"), folder.resolve("logs"), "--table", table));
        Fingerprint.of(rows).requireRows(Long.parseLong(model.get(1)));
        Fingerprint.of(changes).requireRows(Long.parseLong(model.get(2)));
        String count = String.format(Locale.ROOT, "%,d", Long.parseLong(model.get(2)));
        String against = "the table as backed up";
        bench.report.times("--as-of after " + count + " changes", best.get(0), against, best.get(2), Target.REPORTED);
        bench.report.times("changes, of those " + count, best.get(1), against, best.get(2), Target.REPORTED);
        bench.report.times("history, of those " + count, best.get(3), against, best.get(2), Target.REPORTED);
    }

    private static Path generate(Bench bench, long steps) throws Exception {
        return bench.data.folder("busy table", steps, folder -> {
            History history = new Scenario(1)
                    .only(Activity.INSERTS, Activity.UPDATES, Activity.DELETES, Activity.ROLLBACKS)
                    .blockSizes(8192, 8192)
                    .steps((int) steps)
                    .run(folder);
            history.quietCopy(history.firstScn()).writeTo(folder.resolve("backup"));
            history.writeLogs(folder.resolve("logs"));
            TableModel orders = history.orders();
            Files.write(
                    folder.resolve("model"),
                    List.of(
                            orders.name(),
                            "" + orders.rowsAt(history.lastScn()).size(),
                            "" + orders.changes().size()));
            FileTrees.delete(folder.resolve("origin"));
        });
    }
}
