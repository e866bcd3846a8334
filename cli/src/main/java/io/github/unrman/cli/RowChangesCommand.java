package io.github.unrman.cli;

import io.github.unrman.ExportResult;
import io.github.unrman.Locations;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Scan;
import io.github.unrman.ScanOptions;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that writes one table's inserts, updates and deletes. */
abstract class RowChangesCommand extends BackupCommand {

    @Mixin
    final TableOptions table = new TableOptions();

    @Mixin
    final ColumnOptions columns = new ColumnOptions();

    @Mixin
    final OutputOptions output = new OutputOptions();

    @Mixin
    final FormatOptions formats = new FormatOptions();

    @Option(names = "--before", description = "Add each column again as _BEFORE_NAME, with an update's old value.")
    boolean before;

    /** Checks the command's own options, and gives the way to its rows once the backup is open. */
    abstract Function<OracleBackup, Scan> changes(ScanOptions scan);

    @Override
    final ExitCode run(OpenOptions given, Terminal terminal) {
        OpenOptions options =
                table.dictionary.applyTo(given).charset(columns.charset).overwrite(output.overwrite);
        Function<OracleBackup, Scan> changes = changes(columns.scanOptions());
        ScanOutput out = ScanOutput.of(this, output, formats, terminal);
        try (OracleBackup backup = sources.open(options)) {
            backup.checkOutputs(Stream.ofNullable(out.file()).toList());
            return out.write(changes.apply(backup), RowChangesCommand::summary);
        }
    }

    private static String summary(ExportResult result) {
        return "Wrote " + Locations.text(result.file()) + " (" + Words.bytes(result.bytes()) + "): "
                + Words.count(result.scan().rows(), "change") + " of "
                + result.scan().origin() + ", up to " + Words.time(result.scan().time()) + ".";
    }
}
