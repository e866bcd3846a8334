package io.github.unrman.live;

import io.github.unrman.live.Results.Reading;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection to a server, for one thread. It is opened when it is first needed. */
final class QuerySession implements AutoCloseable {
    private static final int CATALOG_FETCH_ROWS = 1000;

    final JdbcServer server;
    private @Nullable Connection connection;

    QuerySession(JdbcServer server) {
        this.server = server;
    }

    <T> T query(String sql, int fetchRows, Reading<T> reading, String... parameters) {
        try {
            return run(sql, fetchRows, reading, parameters);
        } catch (SQLException e) {
            throw server.refusal(e);
        }
    }

    <T> List<T> list(String sql, Reading<T> row, String... parameters) {
        return query(sql, CATALOG_FETCH_ROWS, result -> Results.rows(result, row), parameters);
    }

    /** The rows of a query that an export can do without, or null if the user lacks a privilege for it. */
    <T> @Nullable List<T> listIfPermitted(String sql, Reading<T> row, String... parameters) {
        try {
            return run(sql, CATALOG_FETCH_ROWS, result -> Results.rows(result, row), parameters);
        } catch (SQLException e) {
            if (JdbcServer.isNotPermitted(e)) {
                return null;
            }
            throw server.refusal(e);
        }
    }

    private <T> T run(String sql, int fetchRows, Reading<T> reading, String... parameters) throws SQLException {
        if (connection == null) {
            connection = server.connect();
        }
        return Results.query(connection, sql, fetchRows, reading, parameters);
    }

    @Override
    public void close() {
        if (connection != null) {
            JdbcServer.close(connection);
            connection = null;
        }
    }
}
