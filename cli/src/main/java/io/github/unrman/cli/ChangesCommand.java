package io.github.unrman.cli;

import io.github.unrman.ChangeOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.PointInTime;
import io.github.unrman.Scan;
import io.github.unrman.ScanOptions;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Write a table's committed inserts, updates and deletes, from archived logs.", footer = """
          unrman changes /backup /arch --table SALES.ORDERS -o changes.parquet
          unrman changes /backup -t SALES.ORDERS --before -o night.parquet \\
              --from '2026-03-31 23:00' --to '2026-04-01 06:00'
          unrman changes /arch --object-id 72726 -o changes.parquet \\
              --columns 'ID NUMBER(10), NAME VARCHAR2(50)'
        """)
final class ChangesCommand extends RowChangesCommand {

    @Option(
            names = "--from",
            paramLabel = "TIME|SCN",
            description = "The first commit to include. Default: the first that a default export lacks.")
    @Nullable
    String from;

    @Option(
            names = "--to",
            paramLabel = "TIME|SCN",
            description = "The last commit to include. Default: the last in the logs.")
    @Nullable
    String to;

    @Override
    List<String> uselessOptions() {
        return List.of("--as-of", "--salvage", "--dictionary", "--row-state", "--rowid");
    }

    @Override
    Function<OracleBackup, Scan> changes(ScanOptions scan) {
        table.finder(null);
        ChangeOptions range = new ChangeOptions()
                .from(from == null ? null : Moment.start("--from", from))
                .to(to == null ? PointInTime.LATEST : Moment.point("--to", to))
                .before(before);
        String name = table.named(null);
        return backup -> name != null
                ? backup.changes(name, range, scan)
                : backup.changes(
                        Objects.requireNonNull(table.objectId),
                        Objects.requireNonNull(table.columns),
                        table.datafile,
                        range,
                        scan);
    }
}
