package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs our scripts on H2. It stands in for SQL*Plus and PL/SQL, and leaves the statements and their literals to H2. */
public final class SqlPlus implements AutoCloseable {
    private static final Pattern APPEND = Pattern.compile("DBMS_LOB.APPEND\\(:(\\w+), TO_N?[BC]LOB(.*)\\);");
    private static final int LONGEST_LINE = 2499;

    private final Connection connection = DriverManager.getConnection("jdbc:h2:mem:;MODE=Oracle");

    SqlPlus(String... setUp) throws SQLException {
        execute("CREATE SCHEMA APP; CREATE ALIAS UNISTR FOR '" + SqlPlus.class.getName() + ".unistr'");
        execute("CREATE ALIAS EMPTY_CLOB FOR '" + SqlPlus.class.getName() + ".emptyClob'");
        execute("CREATE ALIAS EMPTY_BLOB FOR '" + SqlPlus.class.getName() + ".emptyBlob'");
        for (String statement : setUp) {
            execute(statement);
        }
    }

    public static String unistr(String text) {
        return Pattern.compile("\\\\(....)")
                .matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement("" + (char) Integer.parseInt(code.group(1), 16)));
    }

    public static String emptyClob() {
        return "";
    }

    public static byte[] emptyBlob() {
        return new byte[0];
    }

    void insert(String table, Object[] values) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement(
                "INSERT INTO " + table + " VALUES (?" + ", ?".repeat(values.length - 1) + ")")) {
            for (int i = 0; i < values.length; i++) {
                insert.setObject(i + 1, values[i]);
            }
            insert.execute();
        }
    }

    void run(Path script) throws IOException, SQLException {
        StringBuilder statement = new StringBuilder();
        int changed = 0;
        for (String line : Files.readAllLines(script)) {
            assertThat(line).matches("[ -~&&[^&]]+").doesNotEndWith("-").hasSizeLessThan(LONGEST_LINE);
            Matcher append = APPEND.matcher(line);
            if (append.matches()) {
                execute("SET @%1$s = CASE WHEN @%1$s IS NULL THEN %2$s ELSE @%1$s || %2$s END"
                        .formatted(append.group(1), append.group(2)));
            } else if (line.startsWith("VARIABLE ")) {
                execute("SET @" + line.split(" ", -1)[1] + " = NULL");
            } else if (line.startsWith("IF SQL%ROWCOUNT <> 1")) {
                assertThat(changed).as("rows changed").isOne();
            } else if (!line.matches("(WHENEVER|SET EXITCOMMIT|DBMS_LOB\\.\\w+TEMPORARY).*|BEGIN|END;|/")) {
                statement.append(line).append('\n');
                if (line.endsWith(";")) {
                    changed = execute(statement.toString().replaceAll(":(lob\\d)", "@$1"));
                    statement.setLength(0);
                }
            }
        }
        assertThat(statement).isEmpty();
    }

    List<List<Object>> query(String sql) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(
                            result.getObject(i) instanceof byte[] bytes
                                    ? HexFormat.of().formatHex(bytes)
                                    : result.getString(i));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    private int execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
            return statement.getUpdateCount();
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
