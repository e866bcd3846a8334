package io.github.unrman.cli;

import io.github.unrman.Json;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.model.probe.ProbeReport;
import picocli.CommandLine.Command;

@Command(description = "Report structure only, with no names, rows or keys, for a bug report.", footer = """
                  unrman probe /backup > probe.txt
                """)
final class ProbeCommand extends BackupCommand {

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        try (OracleBackup backup = sources.open(options)) {
            ProbeReport report = backup.probe();
            terminal.printLines(json ? Json.of(report) : report.text());
            return ExitCode.DONE;
        }
    }
}
