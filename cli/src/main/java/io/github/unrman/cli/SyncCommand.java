package io.github.unrman.cli;

import io.github.unrman.BatchOptions;
import io.github.unrman.BatchResult;
import io.github.unrman.Compression;
import io.github.unrman.Format;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.ScanResult;
import io.github.unrman.SyncOptions;
import io.github.unrman.SyncResult;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Keep Apache Iceberg tables equal to the newest backup.", footer = """
                  unrman sync /backup --schema SALES -o /lake
                  unrman sync /backup /archive --all --as-of latest --numbers fit \\
                      --catalog https://catalog:8181 --catalog-property token=env:TOKEN
                """)
final class SyncCommand extends BackupCommand {
    @Mixin
    final TableOptions table = new TableOptions();

    @Mixin
    final BatchExport batch = new BatchExport();

    @Mixin
    final ColumnOptions columns = new ColumnOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "WAREHOUSE",
            description =
                    "The folder for [PDB/]OWNER/TABLE/. With --catalog: what that calls its warehouse, if it asks for one.")
    @Nullable
    String warehouse;

    @Option(
            names = "--catalog",
            paramLabel = "URL",
            description = "An Iceberg REST catalog, which then chooses the tables' folders.")
    @Nullable
    String catalog;

    @Option(
            names = "--catalog-property",
            paramLabel = "KEY=VALUE",
            description =
                    "A property of Iceberg's REST client. A value env:NAME stands for that variable, which keeps a secret off the command line.")
    Map<String, String> catalogProperties = new HashMap<>();

    @Option(
            names = "--range-size",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description = "How much of a datafile each data file covers. Default: 64M.")
    @Nullable
    Long rangeBytes;

    @Option(
            names = "--compression",
            paramLabel = "CODEC",
            description = "zstd (the default), snappy, gzip, lz4 or none.")
    Compression compression = Compression.ZSTD;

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
        if (catalog == null && (warehouse == null || warehouse.equals("-"))) {
            throw Refusal.usage(
                    "name the folder for the tables with -o WAREHOUSE, or a REST catalog with --catalog URL");
        }
        boolean many = batch.isAskedFor(table, new QueryOption());
        String one = many ? null : table.named(null);
        if (!many && (one == null || table.objectId != null)) {
            throw Refusal.usage("name the tables with --schema OWNER, --all or --table OWNER.NAME");
        }
        BatchOptions tables = new BatchOptions()
                .schemas(many ? table.schemas : List.of())
                .tables(one == null ? batch.tables : List.of(one))
                .skip(batch.skip)
                .resume(batch.resume)
                .format(Format.parquet(compression))
                .scan(columns.scanOptions());
        SyncOptions lake =
                new SyncOptions().warehouse(warehouse).catalog(catalog).catalogProperties(catalogProperties);
        try (OracleBackup backup = sources.open(table.dictionary.applyTo(given).charset(columns.charset))) {
            SyncResult result = backup.sync(tables, rangeBytes == null ? lake : lake.rangeBytes(rangeBytes));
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
        Map<String, List<SyncResult.Synced>> byContainer = new TreeMap<>();
        long numbersAsText = 0;
        for (SyncResult.Synced synced : result.tables()) {
            ScanResult scan = synced.scan();
            byContainer
                    .computeIfAbsent(scan.origin().container(), name -> new ArrayList<>())
                    .add(synced);
            if (synced.change() == SyncResult.Change.CREATED) {
                scan.notes().forEach(note -> terminal.say("Note: " + scan.origin() + ": " + note));
                numbersAsText += synced.numbersAsText().size();
            }
            if (!quiet && synced.change() != SyncResult.Change.UNCHANGED) {
                terminal.say(
                        (synced.change() == SyncResult.Change.CREATED ? "Created " : "Updated ") + scan.origin() + ": "
                                + Words.count(scan.rows(), "row") + "; " + Words.count(synced.filesWritten(), "file")
                                + " written, "
                                + Words.number(synced.filesKept()) + " kept.");
            }
            scan.badValues()
                    .forEach((column, count) -> terminal.say(scan.origin() + ": " + Words.count(count, "bad value")
                            + " of " + column + " written as null."));
        }
        if (!quiet) {
            byContainer.forEach((container, tables) -> terminal.say(summary(container, tables)));
            columns.tellOfNumbersAsText(numbersAsText, Format.PARQUET, terminal);
        }
        return result.partial() ? ExitCode.PARTIAL : ExitCode.DONE;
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
