package io.github.unrman.live;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection to a server, for one thread. It is opened when it is first needed. */
final class Session implements AutoCloseable {
    private static final int CATALOG_FETCH_ROWS = 1000;

    final Server server;
    private @Nullable Connection connection;

    /** Reads a result, or its current row. */
    interface Reading<T> {
        T from(ResultSet result) throws SQLException;
    }

    Session(Server server) {
        this.server = server;
    }

    <T> T query(String sql, int fetchRows, Reading<T> reading, String... parameters) {
        try {
            if (connection == null) {
                connection = server.connect();
            }
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                statement.setFetchSize(fetchRows);
                for (int i = 0; i < parameters.length; i++) {
                    statement.setString(i + 1, parameters[i]);
                }
                try (ResultSet result = statement.executeQuery()) {
                    return reading.from(result);
                }
            }
        } catch (SQLException e) {
            throw server.refusal(e);
        }
    }

    <T> List<T> list(String sql, Reading<T> row, String... parameters) {
        Reading<List<T>> all = result -> {
            List<T> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(row.from(result));
            }
            return rows;
        };
        return query(sql, CATALOG_FETCH_ROWS, all, parameters);
    }

    @Override
    public void close() {
        if (connection != null) {
            Server.close(connection);
            connection = null;
        }
    }
}
