package io.github.unrman.cli;

import io.github.unrman.ChangeOptions;
import io.github.unrman.ExportResult;
import io.github.unrman.Format;
import io.github.unrman.Json;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.PointInTime;
import io.github.unrman.Scan;
import io.github.unrman.ScanOptions;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write a table's committed inserts, updates and deletes, from archived logs.", footer = """
          unrman changes /backup /arch --table SALES.ORDERS -o changes.parquet
          unrman changes /backup -t SALES.ORDERS --before -o night.parquet \\
              --from '2026-03-31 23:00' --to '2026-04-01 06:00'
          unrman changes /arch --object-id 72726 -o changes.parquet \\
              --columns 'ID NUMBER(10), NAME VARCHAR2(50)'
        """)
final class ChangesCommand extends Subcommand {
    private static final int ORDER = 15;

    @Mixin
    final SourceOptions sources = new SourceOptions();

    @Mixin
    final TableOptions table = new TableOptions();

    @Mixin
    final ColumnOptions columns = new ColumnOptions();

    @Mixin
    final OutputOptions output = new OutputOptions();

    @Mixin
    final FormatOptions formats = new FormatOptions();

    @Option(
            names = "--from",
            paramLabel = "TIME|SCN",
            order = ORDER,
            description = "The first commit to include. Default: the first that a default export lacks.")
    @Nullable
    String from;

    @Option(
            names = "--to",
            paramLabel = "TIME|SCN",
            order = ORDER,
            description = "The last commit to include. Default: the last in the logs.")
    @Nullable
    String to;

    @Option(
            names = "--before",
            order = ORDER,
            description = "Add each column again as _BEFORE_NAME, with an update's old value.")
    boolean before;

    @Override
    List<String> uselessOptions() {
        return List.of("--as-of", "--salvage", "--dictionary", "--row-state", "--rowid");
    }

    @Override
    ExitCode run(OpenOptions given, Terminal terminal) {
        OpenOptions options = output.applyTo(table.dictionary.applyTo(columns.applyTo(given)));
        ScanOptions scan = columns.applyTo(new ScanOptions());
        table.finder(null);
        ChangeOptions range = new ChangeOptions()
                .from(from == null ? null : Moment.start("--from", from))
                .to(to == null ? PointInTime.LATEST : Moment.point("--to", to))
                .before(before);
        if (output.isStandardOutput()) {
            StandardOutput out = new StandardOutput(this, formats, terminal);
            try (OracleBackup backup = sources.open(options)) {
                return out.write(changes(backup, range, scan));
            }
        }
        Path file = output.file();
        Format format = formats.format(file);
        try (OracleBackup backup = sources.open(options)) {
            backup.checkOutputs(List.of(file));
            ExportResult result = changes(backup, range, scan).export(file, format);
            if (json) {
                terminal.printLines(Json.of(result));
            }
            ExitCode code = ScanSummary.tellWhatIsMissing(result.scan(), terminal);
            if (!quiet) {
                terminal.say("Wrote " + file + " (" + Words.bytes(result.bytes()) + "): "
                        + Words.count(result.scan().rows(), "change") + " of "
                        + result.scan().origin() + ", up to "
                        + Words.time(result.scan().time()) + ".");
            }
            return code;
        }
    }

    private Scan changes(OracleBackup backup, ChangeOptions range, ScanOptions scan) {
        String name = table.named(null);
        return name != null
                ? backup.changes(name, range, scan)
                : backup.changes(
                        Objects.requireNonNull(table.objectId),
                        Objects.requireNonNull(table.columns),
                        table.datafile,
                        range,
                        scan);
    }
}
