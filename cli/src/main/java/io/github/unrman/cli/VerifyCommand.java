package io.github.unrman.cli;

import io.github.unrman.Damage;
import io.github.unrman.Json;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Verdict;
import io.github.unrman.cli.terminal.Style;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Check every block and log, and name the tables that damage touches.", footer = """
                  unrman verify /backup
                  unrman verify /backup --tag SUNDAY --json
                """)
final class VerifyCommand extends Subcommand {
    @Mixin
    final SourceOptions sources = new SourceOptions();

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        try (OracleBackup backup = sources.open(options)) {
            Verdict verdict = backup.verify();
            Damage damage = verdict.damage();
            if (json) {
                terminal.printLines(Json.of(verdict));
            } else {
                DamageList.print(damage, line -> terminal.print(Style.BAD, line));
                verdict.tables().forEach(table -> terminal.print("Touched: " + table));
                verdict.tablesUnknown()
                        .forEach(cause -> terminal.print(Style.WARNING, "Not all tables can be named: " + cause));
                long damaged =
                        damage.blocks().stream().mapToLong(Damage.Blocks::count).sum();
                terminal.print(
                        Words.count(damage.soundBlocks(), "sound block") + ", " + Words.number(damaged) + " damaged.");
            }
            if (!damage.isEmpty()) {
                terminal.flush();
                throw Refusal.of(
                        damage.blocks().isEmpty() && damage.faults().isEmpty() ? Reason.MISSING : Reason.DAMAGED,
                        "the backup is not whole",
                        Remedy.ADD_GOOD_COPY,
                        Remedy.use(Setting.SALVAGE, "with export, for what is intact"));
            }
            return ExitCode.DONE;
        }
    }
}
