package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.EmptyJvm;
import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** How our time changes with the threads and with the size of the job. */
final class ScalingComparisons {
    private static final long BASIC_ROWS = 2_000_000;
    private static final long TABLES = 100_000;
    private static final Recipe DICTIONARY = Recipe.of("tables", ScalingComparisons::addTables);

    private ScalingComparisons() {}

    static void threads(Bench bench) throws Exception {
        threads(bench, "plain", Recipe.MAIN, bench.rows);
        threads(bench, "BASIC", Recipe.MAIN.compressed(Codec.KGC), bench.scaled(BASIC_ROWS));
    }

    private static void threads(Bench bench, String kind, Recipe recipe, long rows) throws Exception {
        Path source = bench.data.backup(recipe, rows).source();
        Path two = bench.scratch("two.parquet");
        Path one = bench.scratch("one.parquet");
        List<Timing> best = bench.race(
                bench.tries,
                bench.export(source, BenchmarkTable.NAME, two).with("--threads", 2),
                bench.export(source, BenchmarkTable.NAME, one).with("--threads", 1));
        Fingerprint.of(two).requireRows(rows);
        Fingerprint.requireSameBytes(two, one);
        bench.report.times(
                "2 threads, one " + kind + " piece",
                best.get(0),
                "1 thread",
                best.get(1),
                Target.timesFaster(Target.NONE, 1.9));
    }

    static void startUp(Bench bench) throws Exception {
        Path sample = Bench.ROOT.resolve("testdata/sample");
        List<Timing> best = bench.race(
                5 * bench.tries,
                bench.export(sample, "SALES.ORDERS", bench.scratch("orders.parquet")),
                bench.job(
                        Bench.JAVA, "-cp", Bench.ROOT.resolve("benchmarks/target/classes"), EmptyJvm.class.getName()));
        bench.report.times("The README's job", best.get(0), "an empty JVM", best.get(1), Target.timesAsMuch(12, 8));
    }

    static void tenTimesTheRows(Bench bench) throws Exception {
        Path output = bench.scratch("tenfold.parquet");
        Timing usual = bench.best(smallHeapExport(bench, bench.rows, output));
        // The second try is the first that is sure to read from the page cache, as the usual size does.
        Timing tenfold = bench.race(Math.min(2, bench.tries), smallHeapExport(bench, 10 * bench.rows, output))
                .get(0);
        Fingerprint.of(output).requireRows(10 * bench.rows);
        FileTrees.delete(output);
        bench.report.times(
                "Ten times the rows, 512 MB heap", tenfold, "the usual size", usual, Target.timesAsMuch(11, 10));
    }

    private static Job smallHeapExport(Bench bench, long rows, Path output) throws Exception {
        return bench.export(bench.data.backup(Recipe.MAIN, rows).source(), BenchmarkTable.NAME, output)
                .inSmallHeap();
    }

    static void tenTimesTheTables(Bench bench) throws Exception {
        long tables = bench.scaled(TABLES);
        List<Timing> best = bench.race(bench.tries, listing(bench, tables), listing(bench, tables / 10));
        bench.report.times(
                String.format(Locale.ROOT, "Listing %,d tables, indexed, 512 MB heap", tables),
                best.get(0),
                "a tenth of them",
                best.get(1),
                Target.timesAsMuch(11, 5));
    }

    private static Job listing(Bench bench, long tables) throws Exception {
        DataSets.Stored backup = bench.data.backup(DICTIONARY, tables);
        Job listing = bench.unrman("tables", backup.source())
                .cachingIn(backup.warmCache())
                .inSmallHeap();
        listing.run();
        long listed = listing.printed().stream()
                .filter(line -> line.contains("TABLE_"))
                .count();
        if (listed != tables) {
            throw new IllegalStateException(listed + " tables were listed in place of " + tables);
        }
        return listing;
    }

    /** One table in a hundred has a segment, which keeps the backup small. */
    private static Table addTables(Database database, long count) {
        List<Table> tables = LongStream.range(0, count)
                .mapToObj(i -> database.table("APP" + i % 50 + ".TABLE_" + i, BenchmarkTable.COLUMNS)
                        .in(database.tablespace(Recipe.TABLESPACE))
                        .deferred()
                        .rows(i % 100 == 0 ? 1 : 0, BenchmarkTable::row))
                .toList();
        return tables.get(0);
    }
}
