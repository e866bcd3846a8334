package io.github.unrman.cli;

import io.github.unrman.Damage;
import io.github.unrman.Json;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Verdict;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Check every block, and name the tables that damage touches.", footer = """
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
                DamageList.print(damage, terminal::print);
                verdict.tables().forEach(table -> terminal.print("Touched: " + table));
                verdict.tablesUnknown().forEach(cause -> terminal.print("Not all tables can be named: " + cause));
                long damaged =
                        damage.blocks().stream().mapToLong(Damage.Blocks::count).sum();
                terminal.print(
                        Words.count(damage.soundBlocks(), "sound block") + ", " + Words.number(damaged) + " damaged.");
            }
            if (!damage.isEmpty()) {
                terminal.flush();
                throw Refusal.input(
                        "the backup is not whole. Add another copy of its pieces, or export what is intact with --salvage");
            }
            return ExitCode.DONE;
        }
    }
}
