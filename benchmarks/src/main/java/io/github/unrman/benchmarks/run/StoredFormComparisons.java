package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.Tenancy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** The shapes that take more than one export to one file: redo on each form of storage, and LONG values as files. */
final class StoredFormComparisons {
    private static final long HISTORY_STEPS = 4000;
    private static final int FEWEST_STEPS = 200;
    private static final long LONG_ROWS = 4000;

    /** A table in a history. The changes of one with LOBs outside its rows cannot be listed. */
    private record Form(String name, String table, boolean hasChanges, UnaryOperator<Scenario> history) {}

    private static final List<Form> FORMS = List.of(
            new Form(
                    "compressed rows",
                    "PACKED",
                    true,
                    all -> all.with(Activity.COMPRESSED_ROWS).without(Activity.LONG_ROWS)),
            new Form(
                    "cached SecureFiles",
                    "DOCS",
                    false,
                    all -> all.with(Activity.LOBS, Activity.LONG_LOBS, Activity.CACHED_LOBS)),
            new Form(
                    "reused index leaves",
                    "KEYED",
                    true,
                    all -> all.blockSizes(2048, 8192).only(Activity.INDEX_ORGANIZED, Activity.EMPTIED_LEAVES)),
            new Form(
                    "prefix-compressed leaves",
                    "KEYED",
                    true,
                    all -> all.with(Activity.INDEX_ORGANIZED).prefixedKeys()),
            new Form("clustered rows", "LINES", true, all -> all),
            new Form("direct loads", "ORDERS", true, all -> all.only(Activity.DIRECT_LOADS)));

    private StoredFormComparisons() {}

    static void run(Bench bench) throws Exception {
        for (Form form : FORMS) {
            bench.report.attempt(form.name(), () -> redo(bench, form));
        }
        longsToFiles(bench);
    }

    private static void redo(Bench bench, Form form) throws Exception {
        int steps = (int) Math.max(FEWEST_STEPS, bench.scaled(HISTORY_STEPS));
        Path folder = bench.data.folder(form.name(), steps, target -> {
            History history = form.history()
                    .apply(new Scenario(1).tenancy(Tenancy.NON_CDB).steps(steps))
                    .run(target.resolve("run"));
            history.quietCopy(history.firstScn()).writeTo(target.resolve("backup"));
            history.writeLogs(target.resolve("logs"));
            TableModel table = history.table(form.table());
            Files.write(
                    target.resolve("model"),
                    List.of(
                            table.name(),
                            "" + table.rowsAt(history.lastScn()).size(),
                            "" + table.changes().size()));
            FileTrees.delete(target.resolve("run"));
        });
        List<String> model = Files.readAllLines(folder.resolve("model"));
        Path backup = folder.resolve("backup");
        Path logs = folder.resolve("logs");
        Path output = bench.scratch("form.parquet");
        Timing stored = bench.best(bench.export(backup, model.get(0), output));
        Timing recovered = bench.best(bench.export(backup, model.get(0), output).with("--as-of", "latest", logs));
        Fingerprint.of(output).requireRows(Long.parseLong(model.get(1)));
        bench.report.times("Recovery of " + form.name(), recovered, "the backup alone", stored, Target.REPORTED);
        if (form.hasChanges()) {
            Timing listed = bench.best(bench.unrman("changes", backup, logs, "--table", model.get(0), "-o", output)
                    .deletingFirst(output));
            Fingerprint.of(output).requireRows(Long.parseLong(model.get(2)));
            bench.report.times(
                    model.get(2) + " changes of " + form.name(), listed, "recovery", recovered, Target.REPORTED);
        }
    }

    private static void longsToFiles(Bench bench) throws Exception {
        long rows = bench.scaled(LONG_ROWS);
        Recipe longs = Shape.columns(
                        "LONG to files", 1, "LONG", 0, (i, random) -> "x" + Texts.ASCII.upTo(40_000, random))
                .recipe();
        Path backup = bench.data.backup(longs, rows).source();
        Path files = bench.scratch("longs");
        List<Timing> best = bench.race(
                bench.tries,
                bench.export(backup, BenchmarkTable.NAME, bench.scratch("paths.parquet"))
                        .with("--lobs-to", files)
                        .deletingFirst(files),
                bench.export(backup, BenchmarkTable.NAME, bench.scratch("longs.parquet")));
        Fingerprint.requireRows(
                FileTrees.files(files).stream()
                        .filter(file -> file.toString().endsWith(".txt"))
                        .count(),
                rows);
        bench.report.times(
                rows + " LONG values with --lobs-to", best.get(0), "in Parquet", best.get(1), Target.REPORTED);
    }
}
