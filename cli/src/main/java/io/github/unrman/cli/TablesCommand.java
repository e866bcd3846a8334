package io.github.unrman.cli;

import io.github.unrman.Json;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.TableInfo;
import io.github.unrman.cli.terminal.Grid;
import io.github.unrman.cli.terminal.Style;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "List the tables, their sizes, and whether each can be exported.", footer = """
                  unrman tables /backup
          unrman tables /backup 'ORD*'
                  unrman tables /backup --schema SALES --json
                """)
final class TablesCommand extends BackupCommand {

    @Option(
            names = "--schema",
            paramLabel = "OWNER",
            description = "Only this owner's tables. Oracle's own schemas are listed only when they are named.")
    @Nullable
    String schema;

    @Option(
            names = {"-t", "--table", "--tables"},
            paramLabel = "PATTERN",
            description = "Only the tables that fit, as 'ORD*,HR.?_LOG'. One pattern may also follow the sources.")
    List<String> patterns = new ArrayList<>();

    @Mixin
    final DictionaryOptions dictionary = new DictionaryOptions();

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        try (OracleBackup backup = open(dictionary.applyTo(options))) {
            List<TableInfo> tables = tables(backup);
            if (json) {
                terminal.printLines(Json.of(tables));
            } else if (tables.isEmpty() && !patterns.isEmpty()) {
                terminal.say("No table fits " + String.join(",", patterns) + ".");
            } else if (tables.isEmpty()) {
                terminal.say(
                        "There are no tables outside Oracle's own schemas. To list one of those, add --schema SYS");
            } else {
                print(tables, terminal);
            }
            List<String> losses = backup.dictionaryLosses();
            losses.forEach(loss -> terminal.say("Lost: " + loss));
            return losses.isEmpty() ? ExitCode.DONE : ExitCode.PARTIAL;
        }
    }

    /** The last of several arguments is a pattern if it stands for no file, and does not look like a path. */
    private OracleBackup open(OpenOptions options) {
        List<String> named = sources.sources;
        String last = named.isEmpty() ? "" : named.get(named.size() - 1);
        if (named.size() > 1 && patterns.isEmpty() && !last.matches("(?s).*[/\\\\].*") && standsForNoFile(last)) {
            patterns.add(named.remove(named.size() - 1));
        }
        return sources.open(options);
    }

    private static boolean standsForNoFile(String source) {
        try {
            OracleBackup.open(List.of(source), new OpenOptions()).close();
            return false;
        } catch (Refusal e) {
            return e.reason() == Reason.NOT_FOUND;
        }
    }

    private List<TableInfo> tables(OracleBackup backup) {
        if (patterns.isEmpty()) {
            return schema == null ? backup.tables() : backup.tables(schema);
        }
        String owner = schema;
        return backup.tablesLike(
                owner == null
                        ? patterns
                        : patterns.stream()
                                .flatMap(list -> Stream.of(list.split(",(?=([^\"]*\"[^\"]*\")*[^\"]*$)", 0)))
                                .map(pattern -> TableOptions.withOwner(pattern, List.of(owner)))
                                .toList());
    }

    private static void print(List<TableInfo> tables, Terminal terminal) {
        Grid grid = new Grid("TABLE", "STORAGE", "SIZE", "EST. ROWS", "EXPORTS")
                .alignRight(2, 3)
                .styled(cell -> cell.startsWith("no: ") ? Style.BAD : Style.PLAIN);
        for (TableInfo table : tables) {
            grid.add(
                    table.fullName(),
                    storage(table),
                    Words.bytes(table.bytes()),
                    table.estimatedRows() == null ? "-" : Words.number(table.estimatedRows()),
                    table.refusal() == null ? "yes" : "no: " + table.refusal());
        }
        grid.print(terminal, "");
    }

    private static String storage(TableInfo table) {
        String dropped = table.droppedAt() == null
                ? ""
                : ", " + table.name() + " in the recycle bin since " + Words.time(table.droppedAt());
        return table.storage()
                + (table.partitions() == 0 ? "" : ", " + Words.count(table.partitions(), "partition"))
                + dropped;
    }
}
