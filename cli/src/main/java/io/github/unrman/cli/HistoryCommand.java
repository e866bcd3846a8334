package io.github.unrman.cli;

import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.cli.terminal.Grid;
import io.github.unrman.cli.terminal.Style;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.TableHistory;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "List a table's backups, its DDL and its largest transactions.", footer = """
                  unrman history /backup /arch --table SALES.ORDERS
                  unrman history /backup -t SALES.ORDERS --largest 3 --json
                """)
final class HistoryCommand extends BackupCommand {

    @Option(
            names = {"-t", "--table"},
            required = true,
            paramLabel = "NAME",
            description = "The table, as [[PDB.]OWNER.]NAME. It may have been dropped.")
    String table = "";

    @Option(names = "--schema", paramLabel = "OWNER", description = "The table's owner.")
    List<String> schemas = new ArrayList<>();

    @Option(names = "--largest", paramLabel = "N", description = "How many transactions to list. Default: 10.")
    int largest = 10;

    @Override
    List<String> uselessOptions() {
        return List.of("--tag", "--until");
    }

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        try (OracleBackup backup = sources.open(options)) {
            TableHistory history =
                    backup.history(schemas.isEmpty() ? table : TableOptions.withOwner(table, schemas), largest);
            print(history, () -> printHistory(history, terminal), terminal);
            if (!quiet) {
                history.notes().forEach(terminal::say);
            }
            history.losses().forEach(terminal::say);
            return history.losses().isEmpty() ? ExitCode.DONE : ExitCode.PARTIAL;
        }
    }

    private static void printHistory(TableHistory history, Terminal terminal) {
        List<TableHistory.Backup> backups = history.backups();
        terminal.print(Style.HEADING, backups.isEmpty() ? "No backup holds it" : "Backups");
        Grid grid = new Grid("TIME", "TAG", "SIZE", "READ IT WITH").alignRight(2);
        for (TableHistory.Backup backup : backups) {
            grid.add(
                    Words.time(backup.time()),
                    backup.tag(),
                    (backup.dropped() ? "dropped, " : "") + Words.bytes(backup.bytes()),
                    "--until scn:" + backup.scn());
        }
        if (!backups.isEmpty()) {
            grid.print(terminal, "  ");
        }
        printEvents(history.events(), terminal);
    }

    /** Each takes two lines, so that long SCNs fit 80 columns. */
    private static void printEvents(List<TableHistory.Event> events, Terminal terminal) {
        if (!events.isEmpty()) {
            terminal.print("");
            terminal.print(Style.HEADING, "DDL and the largest transactions");
        }
        for (TableHistory.Event event : events) {
            terminal.print(Style.PLAIN, "  " + Words.time(event.time()) + "  " + describe(event));
            terminal.print(
                    Style.FAINT,
                    "    SCN " + event.scn() + (event.user() == null ? "" : " by " + event.user())
                            + "; just before: --as-of scn:" + event.asOf());
        }
    }

    private static String describe(TableHistory.Event event) {
        if (event.kind() != TableHistory.Kind.TRANSACTION) {
            return (event.kind() + " " + event.detail()).strip();
        }
        return Words.number(event.inserted()) + " inserted, " + Words.number(event.updated()) + " updated, "
                + Words.number(event.deleted()) + " deleted";
    }
}
