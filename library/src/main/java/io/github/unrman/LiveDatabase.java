package io.github.unrman;

import io.github.unrman.internal.files.Places;
import io.github.unrman.internal.load.Loader;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.scan.LivePlan;
import io.github.unrman.internal.scan.NumberFit;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.internal.snapshot.Candidates;
import io.github.unrman.internal.sync.CursorSync;
import io.github.unrman.live.Connecting;
import io.github.unrman.live.Drivers;
import io.github.unrman.live.JdbcServer;
import io.github.unrman.live.JdbcUrl;
import io.github.unrman.live.LiveCatalog;
import java.sql.Driver;
import java.util.function.Function;

/**
 * A running database, over JDBC. A table that is read from Oracle gives the columns and values that its backup would.
 * Oracle and PostgreSQL can be loaded into.
 *
 * <pre>{@code
 * try (LiveDatabase live = LiveDatabase.open("jdbc:oracle:thin:@//db:1521/shop", new LiveOptions().login(user, password))) {
 *     live.scan("SALES.ORDERS", new ScanOptions()).export(Path.of("orders.parquet"));
 * }
 * }</pre>
 */
public final class LiveDatabase implements AutoCloseable {

    private final JdbcServer server;
    private final LiveCatalog catalog;
    private final Options work;
    private final Places places = new Places();

    private LiveDatabase(JdbcServer server, Options work) {
        this.server = server;
        this.work = work;
        catalog = new LiveCatalog(server);
    }

    /** Loads the driver. It connects only when something is asked of it. */
    public static LiveDatabase open(String url, LiveOptions options) {
        checkUrl(url);
        Options taken = options.options;
        Driver driver = Drivers.find(url, taken.get(LiveOptions.DRIVER_JARS));
        Connecting how = new Connecting(
                taken.find(LiveOptions.SSH), taken.find(LiveOptions.TIMEOUT), taken.find(LiveOptions.FETCH_SIZE));
        return new LiveDatabase(
                new JdbcServer(driver, url, taken.find(LiveOptions.USER), taken.find(LiveOptions.PASSWORD), how),
                taken);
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
        Options taken = options.options;
        Function<Options, TablePlan<?>> planner = how -> LivePlan.of(server, catalog, table, how);
        return new Scan(
                        more -> Candidates.of(
                                Runner.of(work),
                                planner.apply(NumberFit.resolve(taken.and(more), planner, Runner.of(work)))),
                        places.destination(work.get(Option.OVERWRITE)),
                        null)
                .planned();
    }

    /**
     * Makes an Apache Iceberg table equal to a table here, and reads only the rows past the last run's and the ranges of older
     * ones that differ. An update that leaves the cursor as it is cannot be seen. It needs the module {@code unrman-iceberg}.
     *
     * @param cursor a column of numbers, dates or timestamps that rises with each insert and update
     * @param format Parquet, with any compression
     */
    public SyncResult.Synced sync(String table, String cursor, ScanOptions columns, Format format, SyncOptions lake) {
        Options all = work.and(columns.options).and(lake.options).with(Option.FORMAT, format.output());
        return SyncResult.of(new CursorSync(server, catalog, places.destination(false), table, cursor, all).run());
    }

    /** Writes a table of a backup into this database. A refusal leaves this database as it was. */
    public LoadResult load(Table table, ScanOptions rows, LoadOptions options) {
        try (Loader loader = new Loader(table.repository(), server, rows.options.and(options.options), false)) {
            return LoadResult.of(loader.table(table.candidates(loader.scanOptions(), null)));
        }
    }

    /** Writes many tables of one container, at one SCN and parents first. If one is refused, none is written. */
    public LoadResult load(OracleBackup backup, BatchOptions tables, LoadOptions options) {
        Options all = backup.repository().options().and(tables.options()).and(options.options);
        try (Loader loader = new Loader(backup.repository(), server, all, true)) {
            return LoadResult.of(loader.batch());
        }
    }

    @Override
    public void close() {
        try (places;
                server) {
            catalog.close();
        }
    }
}
