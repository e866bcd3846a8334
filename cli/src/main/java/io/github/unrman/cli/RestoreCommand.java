package io.github.unrman.cli;

import io.github.unrman.Damage;
import io.github.unrman.Locations;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write one datafile as the backup holds it.", footer = """
                  unrman restore /backup --datafile 4 -o users01.dbf
                """)
final class RestoreCommand extends BackupCommand {

    @Option(
            names = "--datafile",
            paramLabel = "N",
            required = true,
            description = "Its absolute number, which `inspect` lists.")
    int datafile;

    @Mixin
    final OutputOptions output = new OutputOptions();

    @Option(
            names = "--salvage",
            order = 30,
            description = "Write never-used blocks in place of damaged ones, and list them.")
    boolean salvage;

    @Override
    List<String> uselessOptions() {
        return List.of(Wallets.WALLET, Wallets.PASSWORD_FILE);
    }

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        if (!sources.walletPaths.isEmpty()) {
            throw Refusal.usage(
                    "restore writes blocks as they are stored, so an encrypted datafile stays encrypted",
                    Remedy.omit(Setting.WALLET));
        }
        Path file = output.file();
        try (OracleBackup backup =
                sources.open(options.overwrite(output.overwrite).salvage(salvage))) {
            Damage damage = backup.restore(datafile, file);
            print(damage, () -> {}, terminal);
            DamageList.print(damage, terminal::say);
            if (!quiet) {
                terminal.say("Wrote " + Locations.text(file) + ": datafile " + datafile + ", with "
                        + Words.count(damage.soundBlocks(), "stored block") + ".");
            }
            return damage.isEmpty() ? ExitCode.DONE : ExitCode.PARTIAL;
        }
    }
}
