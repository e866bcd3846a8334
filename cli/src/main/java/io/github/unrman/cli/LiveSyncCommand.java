package io.github.unrman.cli;

import io.github.unrman.Format;
import io.github.unrman.LiveDatabase;
import io.github.unrman.LiveOptions;
import io.github.unrman.OpenOptions;
import io.github.unrman.SyncOptions;
import io.github.unrman.SyncResult;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.model.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code sync} is when it has {@code --jdbc}. */
@Command(description = "Keep an Apache Iceberg table equal to a table of a running database.", footer = """
                  unrman sync --jdbc jdbc:oracle:thin:@//db:1521/shop --driver ojdbc17.jar \\
                      --user reader --table SALES.ORDERS --cursor UPDATED_AT -o /lake
                """)
final class LiveSyncCommand extends LiveCommand {
    @Option(
            names = "--cursor",
            paramLabel = "COLUMN",
            description =
                    "A number, date or timestamp that rises with each insert and update. It should have an index.")
    @Nullable
    String cursor;

    @Mixin
    final LakeOptions lake = new LakeOptions();

    @Override
    List<String> uselessOptions() {
        return List.of("--charset", "--rowid", "--row-state");
    }

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        requireNoOthers("sync");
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
