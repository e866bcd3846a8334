package io.github.unrman.testdata.live;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A database in this process that answers what a live export or a load asks. Its dictionary views are written from Oracle's
 * documentation, so it shows that our SQL fits together, not that Oracle accepts it.
 */
public final class SimulatedOracle implements AutoCloseable {
    public static final String USER = "READER";
    public static final String PASSWORD = "tr0ub4dor&3";

    static final String SCHEME = "jdbc:simulated:oracle:@";
    static final Map<String, SimulatedOracle> RUNNING = new ConcurrentHashMap<>();

    private static final AtomicInteger STARTED = new AtomicInteger();
    private static final String DICTIONARY = """
            CREATE TABLE v$database AS SELECT 'LIVE' name, 42 dbid, 1000 current_scn, 'YES' cdb;
            CREATE TABLE all_synonyms (owner VARCHAR, synonym_name VARCHAR, table_owner VARCHAR, table_name VARCHAR, db_link VARCHAR);
            CREATE TABLE all_tables (owner VARCHAR, table_name VARCHAR, iot_type VARCHAR);
            CREATE TABLE all_tab_cols (owner VARCHAR, table_name VARCHAR, column_name VARCHAR, data_type VARCHAR,
              data_type_owner VARCHAR, data_length INT, data_precision INT, data_scale INT, char_length INT, char_used VARCHAR,
              nullable VARCHAR, hidden_column VARCHAR, virtual_column VARCHAR, user_generated VARCHAR, column_id INT, internal_column_id INT);
            CREATE TABLE all_type_attrs (owner VARCHAR, type_name VARCHAR, attr_no INT, attr_name VARCHAR,
              attr_type_name VARCHAR, length INT, precision INT, scale INT);
            CREATE TABLE all_coll_types (owner VARCHAR, type_name VARCHAR, elem_type_name VARCHAR, length INT, precision INT, scale INT);
            CREATE TABLE dba_objects (owner VARCHAR, object_name VARCHAR, subobject_name VARCHAR, object_type VARCHAR, data_object_id INT);
            CREATE TABLE dba_extents (owner VARCHAR, segment_name VARCHAR, partition_name VARCHAR, segment_type VARCHAR,
              relative_fno INT, block_id BIGINT, blocks INT, bytes BIGINT);
            CREATE ALIAS SYS_CONTEXT FOR 'io.github.unrman.testdata.live.SqlFunctions.sysContext';
            CREATE ALIAS SYS_EXTRACT_UTC FOR 'io.github.unrman.testdata.live.SqlFunctions.extractUtc';
            CREATE ALIAS CHARTOROWID DETERMINISTIC FOR 'io.github.unrman.testdata.live.SqlFunctions.charToRowId';
            CREATE ALIAS FROM_TZ FOR 'io.github.unrman.testdata.live.SqlFunctions.fromTz';
            CREATE ALIAS TO_YMINTERVAL FOR 'io.github.unrman.testdata.live.SqlFunctions.toYmInterval';
            CREATE ALIAS TO_DSINTERVAL FOR 'io.github.unrman.testdata.live.SqlFunctions.toDsInterval';
            CREATE ALIAS ROWIDTOCHAR FOR 'io.github.unrman.testdata.live.SqlFunctions.rowIdToChar'""";

    final List<String> statements = new CopyOnWriteArrayList<>();
    final AtomicInteger openSessions = new AtomicInteger();
    final AtomicInteger fetchSize = new AtomicInteger();

    private final List<String> denied = new CopyOnWriteArrayList<>();
    final AtomicInteger callsLeft = new AtomicInteger(Integer.MAX_VALUE);
    private final String name = "live" + STARTED.incrementAndGet();
    private final Connection admin = connect();
    private int objects;
    private volatile boolean western;
    private volatile @Nullable SQLException failure;

    public SimulatedOracle() throws SQLException {
        execute(DICTIONARY);
        RUNNING.put(url(), this);
    }

    public String url() {
        return SCHEME + name;
    }

    /** Creates {@code OWNER.NAME} with columns in Oracle's DDL, each of which may end in INVISIBLE. */
    public SimulatedTable table(String dotted, String columns, int rowsPerBlock) throws SQLException {
        return new SimulatedTable(this, dotted, 70_000 + objects++, SimulatedColumn.parseAll(columns), rowsPerBlock);
    }

    /** Makes every later reading of a table fail so. */
    public void failWith(SQLException failure) {
        this.failure = failure;
    }

    /** Takes a privilege away: a statement with this text is then refused, as a view is hidden or AS OF forbidden. */
    public void deny(String text) {
        denied.add(text);
    }

    /** Makes a cast to VARCHAR2 replace what Latin-1 lacks, as it does in a WE8ISO8859P1 database. */
    public void useWesternCharset() {
        western = true;
    }

    /** Cuts off the session that makes the statement or commit after so many more. */
    public void loseConnectionAfter(int calls) {
        callsLeft.set(calls);
    }

    /** A session that speaks H2's own SQL. */
    public Connection admin() {
        return admin;
    }

    /** All that clients have sent, in order. */
    public List<String> statements() {
        return List.copyOf(statements);
    }

    public int openSessions() {
        return openSessions.get();
    }

    public int lastFetchSize() {
        return fetchSize.get();
    }

    /** Runs H2's own SQL. */
    public void execute(String sql, @Nullable Object... parameters) throws SQLException {
        try (PreparedStatement statement = admin.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            statement.execute();
        }
    }

    @Override
    public void close() throws SQLException {
        RUNNING.remove(url());
        admin.close();
    }

    Connection connect() throws SQLException {
        return new org.h2.Driver().connect("jdbc:h2:mem:" + name + ";MODE=Oracle", new Properties());
    }

    /** Records a statement, and gives it in H2's dialect. Each row holds the SCN of its insert. */
    String accept(String sql) throws SQLException {
        statements.add(sql);
        for (String text : denied) {
            if (sql.contains(text)) {
                int code = text.contains("AS OF") ? 1031 : 942;
                throw new SQLException("ORA-%05d".formatted(code), "42000", code);
            }
        }
        SQLException planned = failure;
        if (planned != null && sql.contains(" AS OF SCN ") && !sql.endsWith("1 = 0")) {
            throw planned;
        }
        if (western && sql.contains("CAST(? AS VARCHAR2")) {
            return "SELECT REGEXP_REPLACE(?, '[^\\x00-\\xFF]', '¿') FROM dual";
        }
        if (sql.startsWith("CREATE TABLE")) {
            return sql.replace(" LOCAL TIME", " TIME")
                    .replaceAll("\" (XMLTYPE|JSON|LONG|ROWID|VECTOR(\\(.*?\\))?)(?=[,)])", "\" CLOB")
                    .replaceAll("\" (NUMBER\\(\\d+,-\\d+\\)|FLOAT\\(\\d+\\)|NUMBER(?=[,)]))", "\" DECFLOAT");
        }
        return sql.startsWith("ALTER SESSION") || sql.startsWith("SET CONSTRAINTS")
                ? "CALL 1"
                : sql.replaceFirst(" AS OF SCN (\\d+) WHERE ", " WHERE \"SCN\" <= $1 AND ")
                        .replaceFirst(" AS OF SCN (\\d+)", " WHERE \"SCN\" <= $1")
                        .replaceFirst(" PURGE$", "")
                        .replace("XMLPARSE(CONTENT ? WELLFORMED)", "?")
                        .replaceAll("XMLSERIALIZE\\(CONTENT (\".*?\") AS CLOB\\)", "$1");
    }
}
