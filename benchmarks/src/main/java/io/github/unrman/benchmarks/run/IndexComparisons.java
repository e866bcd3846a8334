package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.nio.file.Path;
import java.util.List;

/** What it costs to index a large backup, and what the index then saves. */
final class IndexComparisons {
    /** About 5 GB. */
    private static final long LARGE_ROWS = 21_500_000;
    /** About 10 MB, whatever the scale. */
    private static final long SMALL_ROWS = 43_000;

    private static final String SMALL = "BENCH.SMALL";
    private static final Recipe ALONE = Recipe.of("small table", IndexComparisons::addSmall);
    private static final Recipe WITHIN = Recipe.of("small table after a large one", (database, rows) -> {
        BenchmarkTable.addTo(database, rows);
        return addSmall(database, SMALL_ROWS);
    });

    private IndexComparisons() {}

    private static Table addSmall(Database database, long rows) {
        return database.table(SMALL, BenchmarkTable.COLUMNS)
                .in(database.tablespace(Recipe.TABLESPACE))
                .rows(rows, BenchmarkTable::row);
    }

    static void indexing(Bench bench) throws Exception {
        Path source = bench.data.backup(WITHIN, bench.scaled(LARGE_ROWS)).source();
        Job read = bench.job("dd", "if=" + Folders.files(source).get(0), "of=/dev/null", "bs=1048576");
        read.run();
        List<Timing> best = bench.race(bench.tries, bench.unrman("tables", source), read);
        bench.report.times(
                "Indexing a plain piece",
                best.get(0),
                "dd from the page cache",
                best.get(1),
                Target.timesFaster(0.5, 0.8));
    }

    static void smallTableInLargeBackup(Bench bench) throws Exception {
        compare(bench, "plain", WITHIN, ALONE);
        compare(bench, "BASIC", WITHIN.compressed(Codec.KGC), ALONE.compressed(Codec.KGC));
    }

    private static void compare(Bench bench, String kind, Recipe within, Recipe alone) throws Exception {
        Path withinFile = bench.scratch("within.parquet");
        Path aloneFile = bench.scratch("alone.parquet");
        List<Timing> best = bench.race(
                3 * bench.tries,
                indexedExport(bench, bench.data.backup(within, bench.scaled(LARGE_ROWS)), withinFile),
                indexedExport(bench, bench.data.backup(alone, SMALL_ROWS), aloneFile));
        Fingerprint.of(withinFile).requireRows(SMALL_ROWS).requireSameAs(Fingerprint.of(aloneFile));
        bench.report.times(
                "A 10 MB table in a large indexed backup, " + kind,
                best.get(0),
                "the table alone, indexed",
                best.get(1),
                Target.timesAsMuch(1.5, 1.1));
    }

    private static Job indexedExport(Bench bench, DataSets.Stored backup, Path output) throws Exception {
        Job export = bench.export(backup.source(), SMALL, output).cachingIn(backup.warmCache());
        export.run();
        return export;
    }
}
