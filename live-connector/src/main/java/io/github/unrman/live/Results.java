package io.github.unrman.live;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs queries, and reads what they give. */
public final class Results {
    /** Reads a result, or its current row. */
    public interface Reading<T> {
        T from(ResultSet result) throws SQLException;
    }

    private Results() {}

    /** With 0 for {@code fetchRows}, the driver decides how many come at a time. */
    public static <T> T query(
            Connection connection, String sql, int fetchRows, Reading<T> reading, String... parameters)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setFetchSize(fetchRows);
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            try (ResultSet result = statement.executeQuery()) {
                return reading.from(result);
            }
        }
    }

    /** Reads each row, and closes the result. */
    public static <T> List<T> rows(ResultSet result, Reading<T> row) throws SQLException {
        try (result) {
            List<T> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(row.from(result));
            }
            return rows;
        }
    }
}
