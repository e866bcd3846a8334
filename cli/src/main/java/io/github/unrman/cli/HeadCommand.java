package io.github.unrman.cli;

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
import picocli.CommandLine.Option;

@Command(description = "Show a table's first rows. Long values are cut, except with --json.", footer = """
                  unrman head /backup --table SALES.ORDERS
                  unrman head /backup --table SALES.ORDERS -n 3 --select ID,TOTAL --json
                """)
final class HeadCommand extends TableCommand {
    private static final int MAX_ROWS = 10_000;

    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            description = "How many rows. Default: 10.")
    int count = 10;

    @Override
    ExitCode run(OpenOptions given, Terminal terminal) {
        if (count > MAX_ROWS) {
            throw Refusal.usage("head shows at most " + Words.count(MAX_ROWS, "row") + "; use export for more");
        }

        Query parsed = query.parse();
        ScanOptions scan = scanOptions(parsed).limit(count);
        Function<OracleBackup, Table> finder = table.finder(parsed);
        try (OracleBackup backup = sources.open(openOptions(given))) {
            Preview preview = Preview.of(finder.apply(backup).scan(scan), json);
            print(preview, () -> preview.print(terminal, ""), terminal);
            return conclude(preview.scan(), terminal);
        }
    }
}
