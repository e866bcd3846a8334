package io.github.unrman.cli;

import io.github.unrman.BatchOptions;
import io.github.unrman.BatchResult;
import io.github.unrman.Format;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.ScanResult;
import io.github.unrman.SyncOptions;
import io.github.unrman.SyncResult;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.Refusal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Keep Apache Iceberg tables equal to the newest backup.", footer = """
                  unrman sync /backup --schema SALES -o /lake
                  unrman sync /backup /archive --all --as-of latest --numbers fit \\
                      --catalog https://catalog:8181 --catalog-property token=env:TOKEN
                  unrman sync --jdbc URL --help
                """)
final class SyncCommand extends BackupCommand {
    @Mixin
    final TableOptions table = new TableOptions();

    @Mixin
    final BatchExport batch = new BatchExport();

    @Mixin
    final ColumnOptions columns = new ColumnOptions();

    @Mixin
    final LakeOptions lake = new LakeOptions();

    @Override
    List<String> uselessOptions() {
        return List.of(
                "--salvage",
                "--dictionary",
                "--object-id",
                "--columns",
                "--datafile",
                "--select",
                "--row-state",
                "--resume",
                "--no-source-hashes");
    }

    @Override
    ExitCode run(OpenOptions given, Terminal terminal) {
        SyncOptions place = lake.syncOptions();
        boolean many = batch.isAskedFor(table, null);
        String one = many ? null : table.named(null);
        if (!many && (one == null || table.objectId != null)) {
            throw Refusal.usage("name the tables with --schema OWNER, --all or --table OWNER.NAME");
        }
        BatchOptions tables = new BatchOptions()
                .schemas(many ? table.schemas : List.of())
                .tables(one == null ? batch.tables : List.of(one))
                .skip(batch.skip)
                .resume(batch.resume)
                .format(Format.parquet(lake.compression))
                .scan(columns.scanOptions());
        try (OracleBackup backup = sources.open(table.dictionary.applyTo(given).charset(columns.charset))) {
            SyncResult result = backup.sync(tables, place);
            if (!many && result.tables().isEmpty() && !result.refused().isEmpty()) {
                throw result.refused().get(0).refusal();
            }
            return report(result, terminal);
        }
    }

    private ExitCode report(SyncResult result, Terminal terminal) {
        List<BatchResult.Refused> refused = BatchExport.worded(result.refused());
        print(
                new SyncResult(result.tables(), result.dropped(), refused, result.withheld(), result.skipped()),
                () -> {},
                terminal);
        ScanSummary.tell("Left out", result.skipped(), "--json", terminal);
        ScanSummary.tell(
                "Left out for its password hashes or keys, unless --tables names it",
                result.withheld(),
                "--json",
                terminal);
        ScanSummary.tell("Dropped from the database, and kept in the lake", result.dropped(), "--json", terminal);
        ScanSummary.tell("Refused", refused.stream().map(BatchExport::reason).toList(), "--json", terminal);

        long numbersAsText = 0;
        for (SyncResult.Synced synced : result.tables()) {

            numbersAsText += tell(synced, quiet, terminal);
        }
        if (!quiet) {
            ScanSummary.byContainer(result.tables(), table -> table.scan().origin())
                    .forEach((container, tables) -> terminal.say(summary(container, tables)));
            columns.tellOfNumbersAsText(numbersAsText, Format.PARQUET, terminal);
        }
        return result.partial() ? ExitCode.PARTIAL : ExitCode.DONE;
    }

    /** Says what became of a table, and counts the columns of numbers as text that are new to the user. */
    static int tell(SyncResult.Synced synced, boolean quiet, Terminal terminal) {
        ScanResult scan = synced.scan();
        if (synced.change() == SyncResult.Change.CREATED) {
            scan.notes().forEach(note -> terminal.say("Note: " + scan.origin() + ": " + note));
        }
        if (!quiet && synced.change() != SyncResult.Change.UNCHANGED) {
            terminal.say((synced.change() == SyncResult.Change.CREATED ? "Created " : "Updated ") + scan.origin() + ": "
                    + Words.count(scan.rows(), "row") + "; " + Words.count(synced.filesWritten(), "file")
                    + " written, "
                    + Words.number(synced.filesKept()) + " kept.");
        }
        scan.badValues()
                .forEach((column, count) -> terminal.say(scan.origin() + ": " + Words.count(count, "bad value") + " of "
                        + column + " written as null."));
        return synced.change() == SyncResult.Change.CREATED
                ? synced.numbersAsText().size()
                : 0;
    }

    private static String summary(String container, List<SyncResult.Synced> tables) {
        ScanResult first = tables.get(0).scan();
        long unchanged = tables.stream()
                .filter(table -> table.change() == SyncResult.Change.UNCHANGED)
                .count();
        return "Synced " + Words.count(tables.size(), "table") + (container.isEmpty() ? "" : " of " + container) + " ("
                + Words.number(unchanged) + " unchanged): "
                + Words.count(
                        tables.stream().mapToLong(table -> table.scan().rows()).sum(), "row") + ", "
                + ScanSummary.moment(first.state(), 0, first.scn(), first.time()) + ".";
    }
}
