package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Many tables of a BASIC backup, against one table with the same rows. */
final class BatchComparison {
    private static final long ROWS = 2_000_000;
    private static final int TABLES = 200;
    private static final Recipe MANY =
            Recipe.of(TABLES + " tables", (database, rows) -> addTables(database, rows, TABLES));

    private BatchComparison() {}

    static void run(Bench bench) throws Exception {
        long rows = bench.scaled(ROWS);
        Path many = bench.data.backup(MANY.compressed(Codec.KGC), rows).source();
        Path one = bench.data.backup(Recipe.MAIN.compressed(Codec.KGC), rows).source();
        Path folder = bench.scratch("batch");
        Path file = bench.scratch("one.parquet");
        List<Timing> best = bench.race(
                bench.tries,
                bench.unrman("export", many, "--all", "-o", folder).deletingFirst(folder),
                bench.export(one, BenchmarkTable.NAME, file));
        Fingerprint.of(folder.resolve("BENCH/*.parquet")).requireRows(rows).requireSameAs(Fingerprint.of(file));
        bench.report.times(
                "A batch of " + TABLES + " tables, BASIC",
                best.get(0),
                "one table of the same rows",
                best.get(1),
                Target.timesAsMuch(1.5, Target.NONE));
    }

    static Table addTables(Database database, long rows, int count) {
        List<Table> tables = new ArrayList<>();
        for (long number = 0; number < count; number++) {
            long first = rows * number / count;
            tables.add(database.table("BENCH.T" + number, BenchmarkTable.COLUMNS)
                    .in(database.tablespace(Recipe.TABLESPACE))
                    .rows(rows * (number + 1) / count - first, row -> BenchmarkTable.row(first + row)));
        }
        return tables.get(0);
    }
}
