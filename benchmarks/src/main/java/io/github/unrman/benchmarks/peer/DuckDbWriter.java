package io.github.unrman.benchmarks.peer;

import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.function.LongFunction;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * Loads a table into DuckDB's memory, untimed, and then times only its writing. The arguments are the rows, the
 * threads and, unless it is the main table, one of {@link ShortRows}. It prints a line once it is ready, and then
 * writes each Parquet or CSV file whose path it reads.
 */
public final class DuckDbWriter {
    private static final String MAIN_COLUMNS = """
              ID BIGINT, ACCOUNT_ID BIGINT, AMOUNT DECIMAL(12,2), QUANTITY DECIMAL(38,0), RATE VARCHAR,
              DESCRIPTION VARCHAR, STATUS VARCHAR, CITY VARCHAR, CURRENCY VARCHAR, SCORE FLOAT, WEIGHT DOUBLE,
              BOOKED_ON TIMESTAMP_MS, CREATED_AT TIMESTAMP_MS, UPDATED_AT TIMESTAMP, TRACED_AT TIMESTAMP_NS, TOKEN BLOB""";
    private static final int QUANTITY = 3;
    private static final int RATE = 4;
    private static final int STATUS = 6;
    private static final int STATUS_LENGTH = 8;

    private DuckDbWriter() {}

    public static void main(String[] args) throws Exception {
        try (DuckDBConnection connection = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            ShortRows table = args.length > 2 ? ShortRows.valueOf(args[2]) : null;
            statement.execute("CREATE TABLE t (" + (table == null ? MAIN_COLUMNS : table.duckDbColumns()) + ")");
            load(connection, Long.parseLong(args[0]), table == null ? DuckDbWriter::mainRow : table::duckDbRow);
            statement.execute("SET threads = " + Integer.parseInt(args[1]));
            BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            System.out.println("ready");
            for (String file = orders.readLine(); file != null; file = orders.readLine()) {
                String copy = "COPY t TO '" + file.replace("'", "''") + "' "
                        + (file.endsWith(".csv") ? "(FORMAT csv)" : "(FORMAT parquet, COMPRESSION zstd)");
                Files.deleteIfExists(Path.of(file));
                System.out.println(Timing.of(() -> statement.execute(copy)).toLine());
            }
        }
    }

    private static void load(DuckDBConnection connection, long rows, LongFunction<@Nullable Object[]> row)
            throws SQLException {
        try (DuckDBAppender appender = connection.createAppender("t")) {
            for (long index = 0; index < rows; index++) {
                appender.beginRow();
                for (Object value : row.apply(index)) {
                    append(appender, value);
                }
                appender.endRow();
            }
        }
    }

    private static Object[] mainRow(long index) {
        Object[] row = BenchmarkTable.row(index);
        row[QUANTITY] = BigDecimal.valueOf((Integer) row[QUANTITY]);
        if (row[RATE] instanceof BigDecimal rate) {
            row[RATE] = rate.stripTrailingZeros().toPlainString();
        }
        String status = (String) row[STATUS];
        row[STATUS] = status + " ".repeat(STATUS_LENGTH - status.length());
        return row;
    }

    private static void append(DuckDBAppender appender, @Nullable Object value) throws SQLException {
        if (value == null) {
            appender.appendNull();
        } else if (value instanceof Long number) {
            appender.append(number);
        } else if (value instanceof BigDecimal number) {
            appender.append(number);
        } else if (value instanceof Float number) {
            appender.append(number);
        } else if (value instanceof Double number) {
            appender.append(number);
        } else if (value instanceof LocalDateTime time) {
            appender.append(time);
        } else if (value instanceof String text) {
            appender.append(text);
        } else {
            appender.append((byte[]) value);
        }
    }
}
