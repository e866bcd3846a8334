package io.github.unrman;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads our files with code that we did not write. */
final class DuckDb {
    private static final Connection CONNECTION = connect();

    private DuckDb() {}

    /** Every value as DuckDB's text. */
    static List<List<String>> rows(Path file) {
        return query("SELECT COLUMNS(*)::VARCHAR FROM read_parquet($file)", file);
    }

    static List<String> schema(Path file) {
        return query("DESCRIBE FROM read_parquet($file)", file).stream()
                .map(column -> column.get(0) + " " + column.get(1))
                .toList();
    }

    static Map<String, String> footer(Path file) {
        return query("SELECT decode(key), decode(value) FROM parquet_kv_metadata($file)", file).stream()
                .collect(Collectors.toMap(pair -> pair.get(0), pair -> pair.get(1)));
    }

    static synchronized List<List<String>> query(String sql, Path file) {
        try (Statement statement = CONNECTION.createStatement();
                ResultSet result = statement.executeQuery(sql.replace("$file", "'" + file + "'"))) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    private static Connection connect() {
        try {
            return DriverManager.getConnection("jdbc:duckdb:");
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
