package io.github.unrman.cli;

import io.github.unrman.OpenOptions;
import io.github.unrman.PieceReport;
import io.github.unrman.cli.terminal.Terminal;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Report a piece's structure only, safe to attach to a bug report.", footer = """
                  unrman probe /backup/0a1b2c3d_1_1 > probe.txt
                """)
final class ProbeCommand extends Subcommand {
    @Parameters(paramLabel = "PIECE", description = "One file. The report has none of its rows, names or keys.")
    Path piece = Path.of("");

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        PieceReport report = PieceReport.of(piece);
        terminal.printLines(json ? report.json() : report.text());
        return ExitCode.DONE;
    }
}
