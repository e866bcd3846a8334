package io.github.unrman.cli;

import io.github.unrman.Definitions;
import io.github.unrman.Json;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Origin;
import io.github.unrman.Table;
import io.github.unrman.TableColumn;
import io.github.unrman.cli.terminal.Grid;
import io.github.unrman.cli.terminal.Style;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show a table's Oracle columns beside their Parquet types, or write DDL.", footer = """
                  unrman describe /backup --table SALES.ORDERS
                  unrman describe /backup --table SALES.ORDERS --ddl
                  unrman describe /backup --schema SALES --ddl > sales.sql
                """)
final class DescribeCommand extends BackupCommand {
    /** What --json prints. */
    public record Description(
            Origin origin,
            List<TableColumn> columns,
            List<String> partitions,
            @Nullable String refusal,
            String ddl) {}

    /** What --json prints of whole schemas. */
    public record Script(String ddl, int omissions) {}

    @Mixin
    final TableOptions table = new TableOptions();

    @Option(
            names = "--ddl",
            description = "Print the script that makes the table, or with --schema or --all every object, again.")
    boolean ddl;

    @Option(names = "--all", description = "With --ddl: every schema that is not Oracle's own.")
    boolean all;

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        boolean schemas = all || (table.name == null && !table.schemas.isEmpty());
        if (schemas && (table.choosesOne() || (all && !table.schemas.isEmpty()))) {
            throw Refusal.usage("give only one of --table, --object-id, --schema and --all");
        } else if (schemas && !ddl) {
            throw Refusal.usage("add --ddl for the definitions of whole schemas, or name one table with --table");
        }
        Function<OracleBackup, Table> finder = schemas ? null : table.finder(null);
        try (OracleBackup backup = sources.open(table.dictionary.applyTo(options))) {
            if (finder == null) {
                Definitions found = backup.definitions(table.schemas);
                print(new Script(found.ddl(), found.omissions()), () -> printScript(found, terminal), terminal);
            } else {
                describe(finder.apply(backup), terminal);
            }
            return ExitCode.DONE;
        }
    }

    private void describe(Table found, Terminal terminal) {
        if (json) {
            terminal.printLines(Json.of(new Description(
                    found.origin(), found.columns(), found.partitions(), found.refusal(), found.ddl())));
        } else if (ddl) {
            printScript(found.definitions(), terminal);
        } else {
            print(found, terminal);
        }
    }

    static void tellOmissions(int count, String script, Terminal terminal) {
        if (count > 0) {
            terminal.say("Left out of " + script + ", where a comment names each: " + Words.count(count, "definition")
                    + ".");
        }
    }

    /** A file gets the text as it is, with the tabs of its source code. */
    private static void printScript(Definitions found, Terminal terminal) {
        if (found.schemas().isEmpty()) {
            terminal.say("There is nothing outside Oracle's own schemas. To define one of those, use --schema SYS");
            return;
        }
        terminal.printFile(found.ddl() + "\n");
        tellOmissions(found.omissions(), "the script", terminal);
    }

    private static void print(Table table, Terminal terminal) {
        terminal.print(Style.HEADING, table.origin().toString());
        Grid grid = new Grid("COLUMN", "ORACLE TYPE", "PARQUET TYPE", "NOTES");
        for (TableColumn column : table.columns()) {
            grid.add(
                    column.name(), column.oracleType().toString(), Objects.toString(column.type(), "-"), notes(column));
        }
        grid.print(terminal, "  ");
        if (!table.partitions().isEmpty()) {
            terminal.print(Style.PLAIN, "Partitions: " + String.join(", ", table.partitions()));
        }
        if (table.refusal() != null) {
            terminal.print(Style.BAD, "It cannot be exported whole: " + table.refusal());
        }
    }

    private static String notes(TableColumn column) {
        StringJoiner notes = new StringJoiner("; ");
        if (column.notNull()) {
            notes.add("not null");
        }
        if (column.invisible()) {
            notes.add("invisible");
        }
        if (column.virtual()) {
            notes.add("virtual, so in no backup");
        } else if (column.refusal() != null) {
            notes.add(column.refusal());
        }
        return notes.toString();
    }
}
