package io.github.unrman.cli;

import io.github.unrman.Format;
import io.github.unrman.Scan;
import io.github.unrman.ScanResult;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.model.Refusal;
import java.nio.file.Path;

/** An export with {@code -o -}. */
final class StandardOutput {
    private final Terminal terminal;
    private final Format format;
    private final boolean quiet;

    StandardOutput(ExportCommand command, Terminal terminal) {
        this(command, command.formats, terminal);
        if (command.manifest != null || command.maxFileBytes != null || command.partitionBy != null) {
            throw Refusal.usage(
                    "--manifest, --max-file-size and --partition-by need a file, so they do not go with -o -");
        }
    }

    StandardOutput(Subcommand command, FormatOptions formats, Terminal terminal) {
        this.terminal = terminal;
        format = formats.format(Path.of("-"));
        quiet = command.quiet;
        if (command.json) {
            throw Refusal.usage(
                    "--json tells of a file, so it does not go with -o -. For rows as JSON, add --format jsonl");
        }
        if (terminal.showsData() && formats.kind == FormatOptions.Kind.PARQUET) {
            throw Refusal.usage("Parquet is not written to a terminal; name a file with -o, or use a pipe");
        }
    }

    ExitCode write(Scan scan) {
        ScanResult result = scan.export(terminal.data(), format);
        terminal.flush();
        ExitCode code = ScanSummary.tellWhatIsMissing(result, terminal);
        if (!quiet) {
            terminal.say(ScanSummary.rows(result) + ".");
        }
        return code;
    }
}
