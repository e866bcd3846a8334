package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What it costs to index a large backup, and what the index then saves. */
final class IndexComparisons {
    /** About 5 GB. */
    private static final long LARGE_ROWS = 21_500_000;

    private static final Recipe ALONE = Recipe.of("small table", IndexComparisons::addSmall);
    private static final Recipe WITHIN = Recipe.of("small table after a large one", (database, rows) -> {
        BenchmarkTable.addTo(database, rows);
        return addSmall(database, Haystack.SMALL_ROWS);
    });

    private IndexComparisons() {}

    private static Table addSmall(Database database, long rows) {
        return database.table(Haystack.SMALL, BenchmarkTable.COLUMNS)
                .in(database.tablespace(Recipe.TABLESPACE))
                .rows(rows, BenchmarkTable::row);
    }

    /**
     * The target is held on the largest piece of the run, as starting and reading the dictionary take longer than
     * reading 5 GB.
     */
    static void indexing(Bench bench) throws Exception {
        indexing(bench, bench.data.backup(WITHIN, bench.scaled(LARGE_ROWS)), Target.NONE);
        indexing(bench, bench.data.backup(Recipe.MAIN, 10 * bench.rows), 0.5);
    }

    private static void indexing(Bench bench, DataSets.Stored backup, double must) throws Exception {
        Path piece = FileTrees.files(backup.source()).get(0);
        Job read = bench.read(piece);
        read.run();
        // Salvage never seeks, and of a sound piece it makes the same index.
        List<Timing> best = bench.race(bench.tries, bench.unrman("tables", "--salvage", backup.source()), read);
        bench.report.times(
                String.format(Locale.ROOT, "Indexing a plain piece of %.1f GB", Files.size(piece) / 1e9),
                best.get(0),
                "dd from the page cache",
                best.get(1),
                Target.timesFaster(must, 0.8));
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
                indexedExport(bench, bench.data.backup(alone, Haystack.SMALL_ROWS), aloneFile));
        Fingerprint.of(withinFile).requireRows(Haystack.SMALL_ROWS).requireSameAs(Fingerprint.of(aloneFile));
        bench.report.times(
                "A 10 MB table in a large indexed backup, " + kind,
                best.get(0),
                "the table alone, indexed",
                best.get(1),
                Target.timesAsMuch(1.5, 1.1));
    }

    private static Job indexedExport(Bench bench, DataSets.Stored backup, Path output) throws Exception {
        Job export = bench.export(backup.source(), Haystack.SMALL, output).cachingIn(backup.warmCache());
        export.run();
        return export;
    }
}
