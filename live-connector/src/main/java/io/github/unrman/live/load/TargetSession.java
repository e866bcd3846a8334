package io.github.unrman.live.load;

import io.github.unrman.live.JdbcServer;
import io.github.unrman.live.Results;
import io.github.unrman.live.Results.Reading;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One transaction in the target, and its catalog. Closing it rolls back what was not committed. */
final class TargetSession implements AutoCloseable {
    private interface Job<T> {
        T run() throws SQLException;
    }

    final Dialect dialect;
    final Repertoire repertoire = new Repertoire(this);
    /** All that changes the target, whether it was run or not. */
    final List<String> statements = new ArrayList<>();

    private final JdbcServer server;
    private final boolean dryRun;
    private final Connection connection;
    private final List<TargetName> scratches = new ArrayList<>();
    private final List<TargetName> renamed = new ArrayList<>();
    private boolean renamedLast;
    /** PostgreSQL refuses all that follows a failure, in words that would hide it. */
    private @Nullable Refusal failure;

    TargetSession(JdbcServer server, boolean dryRun) {
        this.server = server;
        this.dryRun = dryRun;
        dialect = server.isPostgres() ? new PostgresDialect() : new OracleDialect();
        try {
            connection = server.connect();
        } catch (SQLException e) {
            throw server.refusalOfLoad(e);
        }
        ask(() -> {
            connection.setAutoCommit(false);
            return true;
        });
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** A dry run only notes it. */
    void change(String sql) {
        renamedLast = false;
        statements.add(sql);
        if (!dryRun) {
            execute(sql);
        }
    }

    /** Runs even in a dry run, so it must leave nothing behind. */
    void execute(String sql) {
        ask(() -> {
            try (Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                return statement.execute(sql);
            }
        });
    }

    /** Frees the name of a table that this session is to remove at its end. */
    TargetName claimScratch(TargetName table, boolean evenInDryRun) {
        TargetName scratch = dialect.scratchFor(table);
        if (!dialect.hasTransactionalDdl() && (evenInDryRun || !dryRun)) {
            scratches.add(scratch);
            dropIfThere(scratch);
        }
        return scratch;
    }

    /** Gives a scratch table its name. Unless a commit follows, it is still removed. */
    void rename(TargetName scratch, TargetName table) {
        change("ALTER TABLE " + scratch + " RENAME TO " + TargetName.quoted(table.name()));
        if (!dryRun) {
            renamed.add(table);
            renamedLast = true;
        }
    }

    void write(String statement, List<Column> columns, Dialect.Rows rows) {
        ask(() -> {
            dialect.write(connection, statement, columns, rows);
            return true;
        });
    }

    void commit() {
        ask(() -> {
            // A RENAME has committed. To lose the connection now would fail a load that is complete.
            if (!dryRun && !renamedLast) {
                connection.commit();
            }
            return true;
        });
        renamed.clear();
    }

    long count(String from) {
        return rows("SELECT COUNT(*) FROM " + from, row -> row.getLong(1)).get(0);
    }

    /** The one value that a query gives for a text. */
    String text(String query, String parameter) {
        return String.join("", rows(query, row -> Objects.toString(row.getString(1), ""), parameter));
    }

    <T> List<T> rows(String query, Reading<T> row, String... parameters) {
        return ask(() -> Results.query(connection, query, 0, result -> Results.rows(result, row), parameters));
    }

    String currentSchema() {
        return ask(() -> Objects.toString(connection.getSchema(), ""));
    }

    boolean hasSchema(String schema) {
        return ask(() -> Results.rows(catalog().getSchemas(null, pattern(schema)), row -> row.getString("TABLE_SCHEM")))
                .contains(schema);
    }

    /** Empty if there is no such table. */
    List<String> columnNames(TargetName table) {
        return ask(() -> Results.rows(
                catalog().getColumns(null, pattern(table.schema()), pattern(table.name()), "%"),
                row -> row.getString("COLUMN_NAME")));
    }

    List<TargetColumn> columns(TargetName table, List<String> names) {
        return ask(() -> {
            try (Statement statement = connection.createStatement();
                    ResultSet none = statement.executeQuery(
                            "SELECT " + TargetName.list(names) + " FROM " + table + " WHERE 1 = 0")) {
                List<TargetColumn> columns = new ArrayList<>();
                for (int place = 1; place <= names.size(); place++) {
                    columns.add(TargetColumn.of(none.getMetaData(), place, !server.isPostgres()));
                }
                return columns;
            }
        });
    }

    List<String> primaryKey(TargetName table) {
        TreeMap<Integer, String> key = new TreeMap<>();
        ask(() -> Results.rows(
                catalog().getPrimaryKeys(null, table.schema(), table.name()),
                row -> key.put(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME"))));
        return List.copyOf(key.values());
    }

    /** The tables whose foreign keys point to this one. */
    List<TargetName> children(TargetName table) {
        return ask(() -> Results.rows(
                catalog().getExportedKeys(null, table.schema(), table.name()),
                row -> new TargetName(row.getString("FKTABLE_SCHEM"), row.getString("FKTABLE_NAME"))));
    }

    /** Oracle would commit at a mere close, and at the DROP of a scratch table. */
    @Override
    public void close() {
        failure = null;
        try {
            connection.rollback();
            renamed.forEach(this::dropIfThere);
            scratches.forEach(this::dropIfThere);
        } catch (SQLException | Refusal expected) {
            // The server rolls back a lost connection itself, and the next load removes a scratch table.
        } finally {
            JdbcServer.close(connection);
        }
    }

    private void dropIfThere(TargetName scratch) {
        if (!columnNames(scratch).isEmpty()) {
            execute("DROP TABLE " + scratch + " CASCADE CONSTRAINTS PURGE");
        }
    }

    private DatabaseMetaData catalog() throws SQLException {
        return connection.getMetaData();
    }

    private String pattern(String name) throws SQLException {
        String escape = catalog().getSearchStringEscape();
        return name.replace(escape, escape + escape).replace("_", escape + "_").replace("%", escape + "%");
    }

    private <T> T ask(Job<T> job) {
        try {
            if (failure == null) {
                return job.run();
            }
        } catch (SQLException e) {
            failure = server.refusalOfLoad(e);
        }
        throw failure;
    }
}
