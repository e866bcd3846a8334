package io.github.unrman.parquet;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.io.api.Binary;

/** Reads files with DuckDB, into the values of {@link Table}. */
final class DuckDb implements AutoCloseable {
    private final Connection connection;

    DuckDb() throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
    }

    List<Object> read(Path file, Column column) throws SQLException {
        String selected = column.name();
        if (column.type() instanceof ColumnType.Timestamp timestamp) {
            selected = switch (timestamp.unit()) {
                case MILLIS -> "epoch_ms(" + selected + ")";
                case MICROS -> "epoch_us(" + selected + ")";
                case NANOS -> "epoch_ns(" + selected + ")";
            };
        } else if (column.type() == ColumnType.Simple.JSON) {
            selected += "::VARCHAR";
        }
        return query("SELECT %s FROM '%s'", selected, file);
    }

    /** The first column of the result. */
    @SuppressWarnings("AnnotateFormatMethod")
    List<Object> query(String template, Object... arguments) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(String.format(Locale.ROOT, template, arguments))) {
            boolean blob = rows.getMetaData().getColumnTypeName(1).equals("BLOB");
            List<Object> values = new ArrayList<>();
            while (rows.next()) {
                Object value = blob ? rows.getBytes(1) : rows.getObject(1);
                values.add(
                        value instanceof Array list
                                ? Arrays.stream((Object[]) list.getArray())
                                        .map(DuckDb::value)
                                        .toList()
                                : value(value));
            }
            return values;
        }
    }

    private static Object value(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.unscaledValue();
        } else if (value instanceof Float number) {
            return (long) Float.floatToRawIntBits(number);
        } else if (value instanceof Double number) {
            return Double.doubleToRawLongBits(number);
        } else if (value instanceof Number number) {
            return number.longValue();
        } else if (value instanceof Boolean truth) {
            return truth ? 1L : 0L;
        } else if (value instanceof String text) {
            return Binary.fromString(text);
        }
        return value == null ? null : Binary.fromConstantByteArray((byte[]) value);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
