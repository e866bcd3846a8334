package io.github.unrman.cli;

import io.github.unrman.Json;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Query;
import io.github.unrman.ScanOptions;
import io.github.unrman.Table;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.Refusal;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show a table's first rows. Long values are cut, except with --json.", footer = """
                  unrman head /backup --table SALES.ORDERS
                  unrman head /backup --table SALES.ORDERS -n 3 --select ID,TOTAL --json
                """)
final class HeadCommand extends Subcommand {
    private static final int MAX_ROWS = 10_000;

    @Mixin
    final SourceOptions sources = new SourceOptions();

    @Mixin
    final TableOptions table = new TableOptions();

    @Mixin
    final QueryOption query = new QueryOption();

    @Mixin
    final ColumnOptions columns = new ColumnOptions();

    @Mixin
    final RowOptions rows = new RowOptions();

    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            order = 15,
            description = "How many rows. Default: 10.")
    int count = 10;

    @Override
    ExitCode run(OpenOptions given, Terminal terminal) {
        if (count > MAX_ROWS) {
            throw Refusal.usage("head shows at most " + Words.count(MAX_ROWS, "row") + "; use export for more");
        }
        OpenOptions options = table.dictionary.applyTo(rows.applyTo(columns.applyTo(given)));
        Query parsed = query.parse();
        ScanOptions scan =
                rows.applyTo(columns.applyTo(new ScanOptions().limit(count).query(parsed)));
        Function<OracleBackup, Table> finder = table.finder(parsed);
        try (OracleBackup backup = sources.open(options)) {
            Preview preview = Preview.of(finder.apply(backup).scan(scan), json);
            if (json) {
                terminal.printLines(Json.of(preview));
            } else {
                preview.print(terminal, "");
            }
            terminal.flush();
            ExitCode code = ScanSummary.tellWhatIsMissing(preview.scan(), terminal);
            if (!quiet) {
                terminal.say(ScanSummary.rows(preview.scan()) + ".");
            }
            return code;
        }
    }
}
