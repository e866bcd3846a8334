package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.fixture.Generate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A night's sync against a full export of the same backup. Both find in the cache only what the night before left there. */
final class SyncComparisons {
    private static final long ROWS = 60_000_000;
    private static final int TABLES = 1000;
    private static final Recipe BUSY = Recipe.MAIN.packed("1 in 100 new or changed", nights(SyncComparisons::work));
    private static final Recipe QUIET = Recipe.of(
                    TABLES + " tables", (database, rows) -> BatchComparison.addTables(database, rows, TABLES))
            .packed("no change", nights((table, rows) -> {}));

    private SyncComparisons() {}

    static void run(Bench bench) throws Exception {
        long rows = bench.scaled(ROWS);
        compare(bench, BUSY, rows + rows / 200, "sync, 1% of the rows new or changed in the newest tenth", 0.2);
        compare(bench, QUIET, rows, "sync, no change in " + TABLES + " tables", 0.05);
    }

    private static void compare(Bench bench, Recipe recipe, long rowsAfter, String measure, double most)
            throws Exception {
        DataSets.Stored backup = bench.data.backup(recipe, bench.scaled(ROWS));
        Path lake = bench.scratch("lake");
        Path all = bench.scratch("all");
        Path cache = bench.scratch("first-night");
        FileTrees.delete(cache);
        job(bench, "sync", backup.source().resolve("level0"), lake)
                .cachingIn(cache)
                .run();
        Set<Path> firstNight = Set.copyOf(FileTrees.files(lake));
        Job sync = job(bench, "sync", backup.source(), lake);
        Job export = job(bench, "export", backup.source(), all)
                .with("--no-source-hashes")
                .deletingFirst(all);
        List<Timing> best = bench.race(
                bench.tries,
                () -> {
                    goBackTo(firstNight, lake);
                    return withCopyOf(cache, sync, bench).run();
                },
                () -> withCopyOf(cache, export, bench).run());
        Fingerprint.of(currentFiles(firstNight, lake).resolve("*.parquet"))
                .requireRows(rowsAfter)
                .requireSameAs(Fingerprint.of(all.resolve("BENCH/*.parquet")));
        FileTrees.delete(lake);
        FileTrees.delete(all);
        bench.report.times(measure, best.get(0), "a full export", best.get(1), Target.timesAsMuch(most, Target.NONE));
    }

    private static Job job(Bench bench, String command, Path source, Path output) {
        return bench.unrman(command, source, "--all", "--timestamp-unit", "micros", "-o", output);
    }

    private static Job withCopyOf(Path cache, Job job, Bench bench) throws Exception {
        Path copy = bench.scratch("tonight");
        FileTrees.delete(copy);
        bench.job("cp", "-Rp", cache, copy).run();
        return job.cachingIn(copy);
    }

    private static void goBackTo(Set<Path> firstNight, Path lake) throws IOException {
        for (Path file : FileTrees.files(lake)) {
            if (!firstNight.contains(file)) {
                Files.delete(file);
            } else if (file.endsWith("version-hint.text")) {
                Files.writeString(file, "1");
            }
        }
    }

    /** A folder of links to the later file of each table's each range. No range becomes empty here. */
    private static Path currentFiles(Set<Path> firstNight, Path lake) throws IOException {
        Map<String, Path> newest = new HashMap<>();
        for (Path file : FileTrees.files(lake)) {
            Matcher name = Pattern.compile(".*/(\\w+)/data/[^/]+/(\\d+-\\d+)-.*parquet")
                    .matcher(file.toString());
            if (name.matches()) {
                newest.merge(
                        name.group(1) + "-" + name.group(2),
                        file,
                        (one, other) -> firstNight.contains(one) ? other : one);
            }
        }
        Path links = Files.createDirectory(lake.resolve("current"));
        for (Map.Entry<String, Path> range : newest.entrySet()) {
            Files.createLink(links.resolve(range.getKey() + ".parquet"), range.getValue());
        }
        return links;
    }

    /** Half of the changes are spread evenly over the newest tenth, and half are appended. */
    private static void work(Table table, long rows) {
        for (long row = rows - rows / 10; row < rows; row += 20) {
            Object[] changed = BenchmarkTable.row(row);
            changed[1] = -1;
            table.update(row, changed);
        }
        table.rows(rows / 200, row -> BenchmarkTable.row(rows + row));
    }

    private static Recipe.Packing nights(ObjLongConsumer<Table> day) {
        return (database, table, written, folder) -> {
            WrittenBackup parent = Backup.of(Generate.plainest())
                    .datafiles(written.paths())
                    .level0()
                    .writeTo(Files.createDirectory(folder.resolve("level0")));
            day.accept(table, written.segment(table).rowCount());
            WrittenDatabase later =
                    database.writeAfter(written, written.folder().resolve("later"));
            Backup.of(Generate.plainest())
                    .datafiles(later.paths())
                    .level1Since(parent)
                    .writeTo(Files.createDirectory(folder.resolve("level1")));
        };
    }
}
