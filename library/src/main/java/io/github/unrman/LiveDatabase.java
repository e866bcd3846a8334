package io.github.unrman;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.internal.files.Outputs;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.scan.Attempts;
import io.github.unrman.internal.scan.LiveRows;
import io.github.unrman.internal.scan.Stages;
import io.github.unrman.internal.work.Threads;
import io.github.unrman.live.Drivers;
import io.github.unrman.live.JdbcUrl;
import io.github.unrman.live.LiveCatalog;
import io.github.unrman.live.LiveTable;
import io.github.unrman.live.RowRange;
import io.github.unrman.live.Server;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TypeMapping;
import java.util.List;
import java.util.Objects;

/**
 * A running Oracle database, read over JDBC. A table gives the columns and values that its backup would.
 *
 * <pre>{@code
 * try (LiveDatabase live = LiveDatabase.open("jdbc:oracle:thin:@//db:1521/shop", new LiveOptions().login(user, password))) {
 *     live.scan("SALES.ORDERS", new ScanOptions()).export(Path.of("orders.parquet"));
 * }
 * }</pre>
 */
public final class LiveDatabase implements AutoCloseable {
    /** A range becomes a row group. */
    private static final long RANGE_BYTES = 24L << 20;

    private final Server server;
    private final LiveCatalog catalog;
    private final OpenOptions work;

    private LiveDatabase(Server server, OpenOptions work) {
        this.server = server;
        this.work = work;
        catalog = new LiveCatalog(server);
    }

    /** Loads the driver. It connects only when something is asked of it. */
    public static LiveDatabase open(String url, LiveOptions options) {
        checkUrl(url);
        return new LiveDatabase(
                new Server(Drivers.find(url, options.driverJars), url, options.user, options.password), options.work);
    }

    /** Refuses a URL that may hold a password, without repeating it. */
    public static void checkUrl(String url) {
        JdbcUrl.check(url);
    }

    /**
     * The rows of {@code [[PDB.]OWNER.]NAME} as of now, however much later they are read. For a user who may not flash
     * back, they are as of their reading, and the result's SCN is 0.
     */
    public Scan scan(String table, ScanOptions options) {
        if (!options.partitions.isEmpty() || options.lobFolder != null) {
            throw Refusal.usage("partitions can be chosen, and LOBs written to files, only from a backup");
        }
        LiveTable found = catalog.table(table);
        Origin origin = new Origin(
                found.database(), found.dbid(), found.container(), Names.dotted(found.owner(), found.name()));
        LiveRows rows;
        try {
            // A query may name the table by the same synonym.
            if (options.query != null && !options.query.select.table().equals(Identifiers.parse(table))) {
                options.query.select.requireTable(found.owner(), List.of(found.name()));
            }
            rows = rows(found, origin, options);
        } catch (Refusal e) {
            throw e.about(origin.toString());
        }
        Outputs outputs = new Outputs(new LocalSources(), work.overwrite);
        return new Scan(new Attempts(rows, List.of()), null, outputs, Threads.usable(work.threads), work.progress);
    }

    @Override
    public void close() {
        catalog.close();
    }

    private LiveRows rows(LiveTable table, Origin origin, ScanOptions options) {
        if (options.rowId && !table.hasRowIds()) {
            throw Refusal.usage("it is a view or index-organized, so its rows have no ROWID; leave out --rowid");
        }
        Request request = Request.of(
                options, table.columns().stream().map(LiveDatabase::described).toList(), false);
        Stages asked = request.stages();
        // The server tests the WHERE, so the columns that only it needs are not fetched.
        Stages stages = new Stages(
                asked.input().subList(0, request.selected()),
                null,
                asked.stages(),
                asked.limit(),
                asked.badValuesAsNull());
        List<RowRange> ranges =
                asked.limit() == Long.MAX_VALUE ? catalog.ranges(table, RANGE_BYTES) : List.of(RowRange.ALL);
        return new LiveRows(
                origin, server, table, ranges, Objects.toString(asked.where(), null), stages, request.notes());
    }

    private static TableColumn described(LiveTable.Declared column) {
        ColumnType type = column.virtual() || column.refusal() != null ? null : TypeMapping.of(column.type(), null);
        return new TableColumn(
                column.name(),
                column.type(),
                type,
                column.notNull(),
                column.invisible(),
                column.virtual(),
                column.refusal());
    }
}
