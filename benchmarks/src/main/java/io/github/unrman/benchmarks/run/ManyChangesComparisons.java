package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.fixture.Generate;
import io.github.unrman.testdata.history.BusyTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Whether replaying and listing a table's changes grow no faster than their number, from logs in BASIC pieces. */
final class ManyChangesComparisons {
    private static final long CHANGES = 10_000_000;
    private static final int CHANGES_PER_ROW = 10;
    private static final int SETS = 10;
    private static final int LOGS_PER_SET = 10;

    private static final Target TENFOLD = Target.timesAsMuch(11, 10);

    /** The most whose places the writer knows. */
    private static final int MOST_ROWS = 1_000_000;

    private ManyChangesComparisons() {}

    static void run(Bench bench) throws Exception {
        int perLog = (int) bench.scaled(CHANGES / SETS / LOGS_PER_SET / 10);
        long tenth = (long) perLog * LOGS_PER_SET * SETS;
        Path few = bench.data.folder("many changes", tenth, folder -> generate(perLog, folder));
        Path many = bench.data.folder("many changes", 10 * tenth, folder -> generate(10 * perLog, folder));
        String measure = String.format(Locale.ROOT, " on %,d changes, logs in BASIC pieces, 512 MB heap", 10 * tenth);

        List<Timing> best = bench.race(bench.tries, asOf(bench, many), asOf(bench, few));
        for (Path folder : List.of(many, few)) {
            List<String> answer = Files.readAllLines(folder.resolve("answer"));
            Fingerprint.of(output(bench, folder)).requireRows(Long.parseLong(answer.get(0)));
            Fingerprint.requireSum(output(bench, folder), "BALANCE", answer.get(1));
        }
        bench.report.times("--as-of" + measure, best.get(0), "a tenth of them", best.get(1), TENFOLD);

        best = bench.race(bench.tries, changes(bench, many), changes(bench, few));
        Fingerprint.of(output(bench, many)).requireRows(10 * tenth);
        Fingerprint.of(output(bench, few)).requireRows(tenth);
        bench.report.times("changes" + measure, best.get(0), "a tenth of them", best.get(1), TENFOLD);
    }

    private static Job asOf(Bench bench, Path folder) {
        return bench.export(folder.resolve("backup"), BusyTable.NAME, output(bench, folder))
                .with("--as-of", "latest")
                .inSmallHeap();
    }

    private static Job changes(Bench bench, Path folder) {
        Path output = output(bench, folder);
        return bench.unrman("changes", folder.resolve("backup"), "--table", BusyTable.NAME, "-o", output)
                .deletingFirst(output)
                .inSmallHeap();
    }

    private static Path output(Bench bench, Path folder) {
        return bench.scratch(folder.getFileName() + ".parquet");
    }

    /** The table grows with the changes, so that no fixed cost flatters the ratio. */
    private static void generate(int perLog, Path folder) throws IOException {
        Path work = Files.createDirectory(folder.resolve("work"));
        Path backup = folder.resolve("backup");
        int rows = Math.min(MOST_ROWS, perLog * LOGS_PER_SET * SETS / CHANGES_PER_ROW);
        BusyTable table = new BusyTable(rows, work.resolve("origin"), work.resolve("copy"));
        Backup.of(Generate.plainest())
                .datafiles(FileTrees.files(work.resolve("copy")))
                .writeTo(backup);
        for (int set = 0; set < SETS; set++) {
            Path archive = Files.createDirectory(work.resolve("archive"));
            List<Path> logs = new ArrayList<>();
            while (logs.size() < LOGS_PER_SET) {
                logs.add(table.nextLog(perLog, archive));
            }
            Backup.of(Generate.plainest().with(Axis.CODEC, Codec.KGC))
                    .archivedLogs(logs)
                    .time(table.time().plusMinutes(set))
                    .writeTo(backup);
            FileTrees.delete(archive);
        }
        FileTrees.delete(work);
        Files.write(folder.resolve("answer"), List.of("" + table.rowCount(), "" + table.balance()));
    }
}
