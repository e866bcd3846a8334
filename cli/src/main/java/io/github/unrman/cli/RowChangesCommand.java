package io.github.unrman.cli;

import io.github.unrman.ExportResult;
import io.github.unrman.Format;
import io.github.unrman.Json;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Scan;
import io.github.unrman.ScanOptions;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that writes one table's inserts, updates and deletes. */
abstract class RowChangesCommand extends Subcommand {
    static final int ORDER = 15;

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
            names = "--before",
            order = ORDER + 1,
            description = "Add each column again as _BEFORE_NAME, with an update's old value.")
    boolean before;

    /** Checks the command's own options, and gives the way to its rows once the backup is open. */
    abstract Function<OracleBackup, Scan> changes(ScanOptions scan);

    @Override
    final ExitCode run(OpenOptions given, Terminal terminal) {
        OpenOptions options = output.applyTo(table.dictionary.applyTo(columns.applyTo(given)));
        Function<OracleBackup, Scan> changes = changes(columns.applyTo(new ScanOptions()));
        if (output.isStandardOutput()) {
            StandardOutput out = new StandardOutput(this, formats, terminal);
            try (OracleBackup backup = sources.open(options)) {
                return out.write(changes.apply(backup));
            }
        }
        Path file = output.file();
        Format format = formats.format(file);
        try (OracleBackup backup = sources.open(options)) {
            backup.checkOutputs(List.of(file));
            ExportResult result = changes.apply(backup).export(file, format);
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
}
