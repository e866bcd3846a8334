package io.github.unrman.cli;

import io.github.unrman.Json;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Origin;
import io.github.unrman.Table;
import io.github.unrman.TableColumn;
import io.github.unrman.cli.terminal.Grid;
import io.github.unrman.cli.terminal.Style;
import io.github.unrman.cli.terminal.Terminal;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show a table's Oracle columns beside their Parquet types.", footer = """
                  unrman describe /backup --table SALES.ORDERS
                  unrman describe /backup --table SALES.ORDERS --ddl
                """)
final class DescribeCommand extends Subcommand {
    /** What --json prints. */
    public record Description(
            Origin origin,
            List<TableColumn> columns,
            List<String> partitions,
            @Nullable String refusal,
            String ddl) {}

    @Mixin
    final SourceOptions sources = new SourceOptions();

    @Mixin
    final TableOptions table = new TableOptions();

    @Option(names = "--ddl", order = 15, description = "Print a CREATE TABLE statement of the stored columns.")
    boolean ddl;

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        Function<OracleBackup, Table> finder = table.finder(null);
        try (OracleBackup backup = sources.open(table.dictionary.applyTo(options))) {
            Table found = finder.apply(backup);
            if (json) {
                terminal.printLines(Json.of(new Description(
                        found.origin(), found.columns(), found.partitions(), found.refusal(), found.ddl())));
            } else if (ddl) {
                terminal.printLines(found.ddl());
            } else {
                print(found, terminal);
            }
            return ExitCode.DONE;
        }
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
