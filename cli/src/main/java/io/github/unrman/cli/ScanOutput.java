package io.github.unrman.cli;

import io.github.unrman.ExportResult;
import io.github.unrman.Format;
import io.github.unrman.Scan;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.model.Refusal;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where one scan goes: into a file, or with {@code -o -} to standard output. It is made before any source is opened. */
record ScanOutput(Subcommand command, @Nullable Path file, Format format, Terminal terminal) {
    static ScanOutput of(Subcommand command, OutputOptions output, FormatOptions formats, Terminal terminal) {
        if (!output.isStandardOutput()) {
            return new ScanOutput(command, output.file(), formats.format(output.file()), terminal);
        }
        Format format = formats.format(Path.of("-"));
        if (command.json) {
            throw Refusal.usage(
                    "--json tells of a file, so it does not go with -o -. For rows as JSON, add --format jsonl");
        }
        if (terminal.showsData() && formats.kind == FormatOptions.Kind.PARQUET) {
            throw Refusal.usage("Parquet is not written to a terminal; name a file with -o, or use a pipe");
        }
        return new ScanOutput(command, null, format, terminal);
    }

    ExitCode write(Scan scan) {
        return write(scan, result -> ScanSummary.wrote(List.of(result)));
    }

    /** Writes the rows, and lets the caller word the summary of each file. */
    ExitCode write(Scan scan, Function<ExportResult, String> summary) {
        if (file == null) {
            return command.conclude(scan.export(terminal.data(), format), terminal);
        }
        ExportResult result = scan.export(file, format);
        command.print(result, () -> {}, terminal);
        return command.conclude(result.scan(), summary.apply(result), terminal);
    }
}
