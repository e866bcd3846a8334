package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.fixture.Generate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The difference that one night made to the main table, against exporting all of it. */
final class DiffComparison {
    private static final long ROWS = 60_000_000;

    /** A block holds about 38 rows, so one row in this many changes at least 1% of the blocks. */
    private static final int ROWS_PER_CHANGE = 3500;

    private static final Recipe NIGHTS = Recipe.MAIN.packed("level 0 and level 1", DiffComparison::nights);

    private DiffComparison() {}

    static void run(Bench bench) throws Exception {
        long rows = bench.scaled(ROWS);
        Path source = bench.data.backup(NIGHTS, rows).source();
        Path difference = bench.scratch("difference.parquet");
        Path all = bench.scratch("all.parquet");
        List<Timing> best = bench.race(
                bench.tries,
                bench.unrman("diff", source, "--table", BenchmarkTable.NAME, "--from", "tag:FIRST", "-o", difference)
                        .deletingFirst(difference),
                bench.export(source, BenchmarkTable.NAME, all));
        Fingerprint.of(difference).requireRows((rows - 1) / ROWS_PER_CHANGE + 1);
        Fingerprint.of(all).requireRows(rows);
        FileTrees.delete(all);
        bench.report.times(
                "diff, with 1% of the blocks changed",
                best.get(0), "a full export", best.get(1), Target.timesAsMuch(0.2, Target.NONE));
    }

    private static void nights(Database database, Table table, WrittenDatabase written, Path folder)
            throws IOException {
        WrittenBackup parent = Backup.of(Generate.plainest())
                .datafiles(written.paths())
                .tag("FIRST")
                .level0()
                .writeTo(folder);
        for (long row = 0; row < written.segment(table).rowCount(); row += ROWS_PER_CHANGE) {
            Object[] changed = BenchmarkTable.row(row);
            changed[1] = -1;
            table.update(row, changed);
        }
        WrittenDatabase later = database.writeAfter(written, written.folder().resolve("later"));
        Backup.of(Generate.plainest())
                .datafiles(later.paths())
                .level1Since(parent)
                .writeTo(folder);
    }
}
