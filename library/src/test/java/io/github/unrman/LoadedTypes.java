package io.github.unrman;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A column of each type with an awkward value, and how each target's driver spells what must come back. H2 cannot parse 1 BC. */
record LoadedTypes(String type, Object value, String postgres, String simulated) {
    private static final String TEXT = "é😀 \t\\N\r\n\\.\n'\"";
    private static final OffsetDateTime ZONED = OffsetDateTime.parse("2020-06-01T12:00:00.123456+02:00");

    static final List<LoadedTypes> ALL = List.of(
            same("NUMBER(18)", "-999999999999999999"),
            same("NUMBER(38)", "9".repeat(38)),
            same("NUMBER(12,2)", "-0.05"),
            new LoadedTypes("NUMBER(5,-2)", "12300", "12300", "1.23E+4"),
            same("NUMBER", "0." + "3".repeat(40)),
            same("FLOAT(63)", "1.5"),
            new LoadedTypes("BINARY_FLOAT", Float.MIN_VALUE, "1e-45", "1.4E-45"),
            new LoadedTypes("BINARY_DOUBLE", Double.NEGATIVE_INFINITY, "-Infinity", "-Infinity"),
            new LoadedTypes("BINARY_DOUBLE", 0.1 + 0.2, "0.30000000000000004", "0.30000000000000004"),
            same("VARCHAR2(30 CHAR)", TEXT),
            same("CHAR(4)", "a   "),
            same("NVARCHAR2(30)", TEXT),
            same("CLOB", TEXT.repeat(3000)),
            same("CLOB", ""),
            same("NCLOB", TEXT),
            same("XMLTYPE", "<a/>"),
            same("ROWID", "AAAR3sAAEAAAACXAAA"),
            new LoadedTypes(
                    "DATE", LocalDateTime.of(-4711, 1, 1, 0, 0), "4712-01-01 00:00:00 BC", "-4711-01-01 00:00:00"),
            new LoadedTypes("DATE", LocalDateTime.of(0, 12, 31, 1, 2, 3), "0001-12-31 01:02:03 BC", null),
            new LoadedTypes("DATE", LocalDateTime.of(1582, 10, 4, 0, 0), "1582-10-04 00:00:00", "1582-10-04 00:00:00"),
            new LoadedTypes(
                    "TIMESTAMP(9)",
                    ZONED.toLocalDateTime(),
                    "2020-06-01 12:00:00.123456",
                    "2020-06-01 12:00:00.123456"),
            new LoadedTypes(
                    "TIMESTAMP(6) WITH TIME ZONE",
                    ZONED,
                    "2020-06-01 10:00:00.123456+00",
                    "2020-06-01 12:00:00.123456+02"),
            new LoadedTypes(
                    "TIMESTAMP(6) WITH LOCAL TIME ZONE",
                    ZONED,
                    "2020-06-01 10:00:00.123456+00",
                    "2020-06-01 10:00:00.123456+00"),
            new LoadedTypes(
                    "INTERVAL YEAR(2) TO MONTH",
                    Period.of(-1, -2, 0),
                    "-1 years -2 mons",
                    "INTERVAL '-1-2' YEAR TO MONTH"),
            new LoadedTypes(
                    "INTERVAL DAY(2) TO SECOND(6)",
                    Duration.ofMillis(-90_000_500),
                    "-1 days -01:00:00.5",
                    "INTERVAL '-1 01:00:00.5' DAY TO SECOND"),
            new LoadedTypes("BOOLEAN", true, "t", "TRUE"),
            new LoadedTypes("RAW(4)", new byte[] {'\\', '\n'}, "\\x5c0a", "\\\n"),
            new LoadedTypes("BLOB", new byte[70_000], "\\x" + "00".repeat(70_000), "\0".repeat(70_000)),
            new LoadedTypes("BLOB", new byte[0], "\\x", ""),
            new LoadedTypes(
                    "JSON", "{\"a\":[1,null,\"\\\\\"]}", "{\"a\": [1, null, \"\\\\\"]}", "{\"a\":[1,null,\"\\\\\"]}"),
            new LoadedTypes("VECTOR", new float[] {1.5f, -2}, "{1.5,-2}", "[1.5, -2.0]"),
            same("LONG", TEXT));

    private static LoadedTypes same(String type, String value) {
        return new LoadedTypes(type, value, value, value);
    }

    /** After ID, the columns C0 and on. */
    static String columns() {
        return IntStream.range(0, ALL.size())
                .mapToObj(i -> ", C" + i + " " + ALL.get(i).type)
                .collect(Collectors.joining("", "ID NUMBER(9) NOT NULL", ""));
    }

    /** Row 0 has the values, and any other NULLs. */
    static Object[] row(long id) {
        Object[] row = new Object[ALL.size() + 1];
        Arrays.setAll(row, i -> i == 0 ? (Object) id : id == 0 ? ALL.get(i - 1).value : null);
        return row;
    }
}
