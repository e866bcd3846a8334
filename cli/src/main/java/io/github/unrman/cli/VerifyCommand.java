package io.github.unrman.cli;

import io.github.unrman.Damage;
import io.github.unrman.Locations;
import io.github.unrman.ManifestCheck;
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
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Check every block and log, and name the tables that damage touches.", footer = """
                  unrman verify /backup
                  unrman verify /backup --tag SUNDAY --json
                  unrman verify --manifest lake/manifest.json
                """)
final class VerifyCommand extends BackupCommand {

    @Option(
            names = "--manifest",
            paramLabel = "FILE",
            description = "Check an export's files against its manifest instead, and its sources if any are given.")
    @Nullable
    Path manifest;

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        return manifest == null ? checkBackup(options, terminal) : checkExport(manifest, options, terminal);
    }

    private ExitCode checkExport(Path file, OpenOptions options, Terminal terminal) {
        ManifestCheck check = ManifestCheck.of(file, sources.sources, options.threads(sources.threads));
        print(check, () -> print(check, terminal), terminal);
        if (!check.intact()) {
            throw Refusal.of(
                    check.changed().isEmpty() ? Reason.MISSING : Reason.DAMAGED,
                    "the files are not those that " + Locations.text(file) + " lists");
        }
        return ExitCode.DONE;
    }

    private ExitCode checkBackup(OpenOptions options, Terminal terminal) {
        try (OracleBackup backup = sources.open(options)) {
            Verdict verdict = backup.verify();
            Damage damage = verdict.damage();
            print(verdict, () -> print(verdict, terminal), terminal);
            if (!damage.isEmpty()) {
                throw Refusal.of(
                        damage.blocks().isEmpty() && damage.faults().isEmpty() ? Reason.MISSING : Reason.DAMAGED,
                        "the backup is not whole",
                        Remedy.ADD_GOOD_COPY,
                        Remedy.use(Setting.SALVAGE, "with export, for what is intact"));
            }
            return ExitCode.DONE;
        }
    }

    private static void print(ManifestCheck check, Terminal terminal) {
        check.missing().forEach(name -> terminal.print(Style.BAD, "Missing: " + name));
        check.changed().forEach(name -> terminal.print(Style.BAD, "Changed: " + name));
        terminal.print(Words.count(check.files(), "file") + " and " + Words.count(check.sources(), "source")
                + " checked: " + Words.number(check.missing().size()) + " missing, "
                + Words.number(check.changed().size()) + " changed.");
    }

    private static void print(Verdict verdict, Terminal terminal) {
        Damage damage = verdict.damage();
        DamageList.print(damage, line -> terminal.print(Style.BAD, line));
        verdict.tables().forEach(table -> terminal.print("Touched: " + table));
        verdict.tablesUnknown()
                .forEach(cause -> terminal.print(Style.WARNING, "Not all tables can be named: " + cause));
        long damaged = damage.blocks().stream().mapToLong(Damage.Blocks::count).sum();
        terminal.print(Words.count(damage.soundBlocks(), "sound block") + ", " + Words.number(damaged) + " damaged.");
    }
}
