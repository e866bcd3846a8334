package io.github.unrman.cli;

import io.github.unrman.Contents;
import io.github.unrman.NeededKey;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.cli.terminal.Grid;
import io.github.unrman.cli.terminal.Style;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(description = "Show the databases, sets, pieces and datafiles, and what is missing.", footer = """
                  unrman inspect /backup
                  unrman inspect '/backup/**/*.bkp' --json
                """)
final class InspectCommand extends BackupCommand {
    /** What --json prints. The character sets and master keys are by DBID. */
    public record Listing(
            List<Contents.Database> databases,
            Map<String, List<String>> charsets,
            Map<String, List<NeededKey>> masterKeys,
            List<Contents.Logs> logs,
            List<Contents.PassedOver> passedOver) {}

    @Override
    List<String> uselessOptions() {
        return List.of("--dbid", "--database", "--tag", "--until");
    }

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        try (OracleBackup backup = sources.open(options)) {
            Contents contents = backup.contents();
            Map<String, List<String>> charsets = new LinkedHashMap<>();
            Map<String, List<NeededKey>> keys = new LinkedHashMap<>();
            contents.databases().forEach(database -> readDictionary(database.dbid(), options, charsets, keys));
            Listing listing = new Listing(contents.databases(), charsets, keys, contents.logs(), contents.passedOver());
            print(listing, () -> print(listing, terminal), terminal);
            if (contents.databases().isEmpty() && contents.logs().isEmpty()) {
                throw Refusal.of(Reason.MISSING, "the sources hold no backup piece, image copy or datafile");
            }
            return ExitCode.DONE;
        }
    }

    /** A backup whose dictionary cannot be read is still listed. */
    private void readDictionary(
            long dbid, OpenOptions options, Map<String, List<String>> charsets, Map<String, List<NeededKey>> keys) {
        charsets.put(Long.toString(dbid), List.of());
        keys.put(Long.toString(dbid), List.of());
        try (OracleBackup backup = OracleBackup.open(
                sources.sources,
                sources.withWallets(options).threads(sources.threads).dbid(dbid).asStored(true))) {
            keys.put(Long.toString(dbid), backup.masterKeys());
            charsets.put(Long.toString(dbid), backup.charsets());
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
        }
    }

    private void print(Listing contents, Terminal terminal) {
        for (Contents.Database database : contents.databases()) {
            List<String> known = contents.charsets().getOrDefault(Long.toString(database.dbid()), List.of());
            terminal.print(Style.HEADING, "Database " + database.name() + ", DBID " + database.dbid());
            terminal.print(
                    Style.PLAIN,
                    "Compatible with Oracle " + database.release() + "; character set "
                            + (known.isEmpty() ? "not known" : String.join(", ", known)));
            for (NeededKey key : contents.masterKeys().getOrDefault(Long.toString(database.dbid()), List.of())) {
                String held =
                        sources.walletPaths.isEmpty() ? "" : key.held() ? " (in the wallet)" : " (in no wallet given)";
                terminal.print(Style.PLAIN, "Master key " + key.id() + held + ": " + String.join(", ", key.neededBy()));
            }
            for (Contents.Backup backup : database.backups()) {
                terminal.print("");
                print(backup, terminal);
            }
            terminal.print("");
        }
        contents.logs().forEach(logs -> print(logs, terminal));
        for (Contents.PassedOver file : contents.passedOver()) {
            terminal.print(Style.FAINT, "Passed over " + file.name() + ": " + file.reason());
        }
    }

    private static void print(Contents.Logs logs, Terminal terminal) {
        terminal.print(
                Style.HEADING,
                Words.count(logs.count(), "archived log") + " of " + logs.name() + ", DBID " + logs.dbid()
                        + ", since RESETLOGS at SCN " + logs.resetlogsScn());
        for (int i = 0; i < logs.reaches().size(); i++) {
            Contents.Reach reach = logs.reaches().get(i);
            terminal.print(
                    Style.PLAIN,
                    "  SCN " + reach.firstScn() + " (" + Words.time(reach.firstTime()) + ") to " + reach.lastScn()
                            + " (" + Words.time(reach.lastTime()) + ")");
            terminal.print(Style.PLAIN, (i + 1 < logs.reaches().size() ? "  Gap: " : "  End: ") + reach.obstacle());
        }
        terminal.print("");
    }

    private static void print(Contents.Backup backup, Terminal terminal) {
        terminal.print(Style.PLAIN, "  " + backup.kind() + (backup.tag().isEmpty() ? "" : ", tag " + backup.tag()));
        Grid pieces = new Grid("FILE", "SIZE", "LAYOUT").alignRight(1);
        for (Contents.Piece piece : backup.pieces()) {
            pieces.add(piece.name(), Words.bytes(piece.bytes()), piece.layout());
        }
        pieces.print(terminal, "    ");
        Grid datafiles =
                new Grid("DATAFILE", "TABLESPACE", "SIZE", "BLOCK", "CHECKPOINT SCN", "TIME").alignRight(0, 2, 3, 4);
        for (Contents.Datafile file : backup.datafiles()) {
            datafiles.add(
                    Integer.toString(file.number()),
                    file.tablespace(),
                    Words.bytes(file.blocks() * file.blockSize()),
                    file.blockSize() / 1024 + "K",
                    Long.toString(file.scn()),
                    Words.time(file.time()));
        }
        if (!backup.datafiles().isEmpty()) {
            datafiles.print(terminal, "    ");
        }
        for (String missing : backup.missing()) {
            terminal.print(Style.BAD, "    Missing: " + missing);
        }
    }
}
