package io.github.unrman.cli;

import io.github.unrman.Format;
import io.github.unrman.LiveDatabase;
import io.github.unrman.LiveOptions;
import io.github.unrman.OpenOptions;
import io.github.unrman.SyncOptions;
import io.github.unrman.SyncResult;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** What {@code sync} is when it has {@code --jdbc}. */
@Command(description = "Keep an Apache Iceberg table equal to a table of a running database.", footer = """
                  unrman sync --jdbc jdbc:oracle:thin:@//db:1521/shop --driver ojdbc17.jar \\
                      --user reader --table SALES.ORDERS --cursor UPDATED_AT -o /lake
                """)
final class LiveSyncCommand extends Subcommand {
    @Option(
            names = {"-t", "--table"},
            paramLabel = "NAME",
            description = "The table or view, as [OWNER.]NAME.")
    @Nullable
    String table;

    @Option(
            names = "--cursor",
            paramLabel = "COLUMN",
            description =
                    "A number, date or timestamp that rises with each insert and update. It should have an index.")
    @Nullable
    String cursor;

    @Option(
            names = "--threads",
            paramLabel = "N",
            order = 50,
            description = "The most sessions to read in. Default: one to each core.")
    int threads;

    @Mixin
    final LoginOptions login = new LoginOptions();

    @Mixin
    final ColumnOptions columns = new ColumnOptions();

    @Mixin
    final LakeOptions lake = new LakeOptions();

    /** Picocli's own message would repeat unknown arguments, and one may be a password. */
    @Unmatched
    List<String> others = new ArrayList<>();

    @Override
    List<String> uselessOptions() {
        return List.of("--charset", "--rowid", "--row-state");
    }

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        LiveExportCommand.requireNoOthers("sync", others, columns);
        if (table == null || cursor == null) {
            throw Refusal.usage("name the table with --table, and the column that rises as it changes with --cursor");
        }
        SyncOptions place = lake.syncOptions();
        try (LiveDatabase database = login.open(new LiveOptions(options.threads(threads)))) {
            SyncResult.Synced synced =
                    database.sync(table, cursor, columns.scanOptions(), Format.parquet(lake.compression), place);
            print(synced, () -> {}, terminal);
            SyncCommand.tell(synced, quiet, terminal);
            if (!quiet) {
                terminal.say("Synced " + synced.scan().origin() + ": " + ScanSummary.rows(synced.scan()) + ".");
            }
            return synced.scan().partial() ? ExitCode.PARTIAL : ExitCode.DONE;
        }
    }
}
