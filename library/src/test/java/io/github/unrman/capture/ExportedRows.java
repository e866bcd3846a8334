package io.github.unrman.capture;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.capture.Answer;
import io.github.unrman.testdata.capture.Kind;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a Parquet file with DuckDB, as the columns and Java values of an answer. */
final class ExportedRows {
    private static final String NANOSECOND_TYPE = "TIMESTAMP_NS";

    private ExportedRows() {}

    static List<List<Object>> read(Path parquet, Answer answer) throws SQLException {
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:")) {
            Map<String, String> types = types(duckdb, parquet);
            assertThat(types.keySet()).as("the exported columns").containsExactlyInAnyOrderElementsOf(answer.columns());
            List<String> columnTypes = answer.columns().stream().map(types::get).toList();
            List<String> expressions = new ArrayList<>();
            for (int column = 0; column < columnTypes.size(); column++) {
                String name = '"' + answer.columns().get(column).replace("\"", "\"\"") + '"';
                expressions.add(expression(answer.kinds().get(column), columnTypes.get(column), name));
            }
            List<List<Object>> rows = new ArrayList<>();
            try (PreparedStatement query = select(duckdb, "SELECT " + String.join(", ", expressions), parquet);
                    ResultSet result = query.executeQuery()) {
                while (result.next()) {
                    Object[] row = new Object[columnTypes.size()];
                    for (int column = 0; column < row.length; column++) {
                        Object value = result.getObject(column + 1);
                        row[column] = value == null ? null : convert(answer.kinds().get(column), columnTypes.get(column), value);
                    }
                    rows.add(Arrays.asList(row));
                }
            }
            return rows;
        }
    }

    private static Map<String, String> types(Connection duckdb, Path parquet) throws SQLException {
        Map<String, String> types = new HashMap<>();
        try (PreparedStatement query = select(duckdb, "DESCRIBE SELECT *", parquet);
                ResultSet result = query.executeQuery()) {
            while (result.next()) {
                types.put(result.getString("column_name"), result.getString("column_type"));
            }
        }
        return types;
    }

    private static PreparedStatement select(Connection duckdb, String select, Path parquet) throws SQLException {
        return duckdb.prepareStatement(select + " FROM read_parquet('" + parquet.toString().replace("'", "''") + "')");
    }

    /** Times go as counts, since JDBC's own classes would move early dates to the Julian calendar. */
    private static String expression(Kind kind, String type, String name) {
        return switch (kind) {
            case NUMBER, JSON -> name + "::VARCHAR";
            case TIMESTAMP -> (type.equals(NANOSECOND_TYPE) ? "epoch_ns(" : "epoch_us(") + name + ")";
            case BINARY -> "lower(hex(" + name + "))";
            case VECTOR -> "array_to_string(" + name + "::DOUBLE[], ',')";
            default -> name;
        };
    }

    private static Object convert(Kind kind, String type, Object value) {
        return switch (kind) {
            case NUMBER -> new BigDecimal((String) value).stripTrailingZeros();
            case MONTHS -> BigDecimal.valueOf(Period.parse((String) value).toTotalMonths()).stripTrailingZeros();
            case SECONDS -> {
                Duration length = Duration.parse((String) value);
                yield BigDecimal.valueOf(length.getSeconds())
                        .add(BigDecimal.valueOf(length.getNano(), 9))
                        .stripTrailingZeros();
            }
            case TIMESTAMP -> {
                ChronoUnit unit = type.equals(NANOSECOND_TYPE) ? ChronoUnit.NANOS : ChronoUnit.MICROS;
                yield LocalDateTime.ofInstant(Instant.EPOCH.plus((Long) value, unit), ZoneOffset.UTC);
            }
            case JSON -> Kind.jsonTree((String) value);
            case VECTOR -> Arrays.stream(((String) value).split(",")).map(Double::valueOf).toList();
            default -> value;
        };
    }
}
