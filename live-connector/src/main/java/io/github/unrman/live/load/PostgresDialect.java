package io.github.unrman.live.load;

import io.github.unrman.live.Drivers;
import io.github.unrman.live.load.TargetColumn.Family;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** PostgreSQL 10 and later, through pgjdbc's COPY. */
record PostgresDialect() implements Dialect {
    private static final int MOST_NAME_BYTES = 63;
    private static final int MOST_FRACTION_DIGITS = 6;

    @Override
    public boolean takesCopyText() {
        return true;
    }

    @Override
    public boolean hasTransactionalDdl() {
        return true;
    }

    /** A name that needs no quotes in Oracle needs none here. */
    @Override
    public String spell(String name) {
        String spelt = name.equals(name.toUpperCase(Locale.ROOT)) ? name.toLowerCase(Locale.ROOT) : name;
        if (spelt.getBytes(StandardCharsets.UTF_8).length > MOST_NAME_BYTES) {
            throw Refusal.of(
                    Reason.LIMIT_EXCEEDED,
                    "PostgreSQL would cut the name " + name + " to " + MOST_NAME_BYTES + " bytes");
        }
        return spelt;
    }

    @Override
    public TargetColumn columnFor(Column column) {
        String name = spell(column.name());
        OracleType source = column.oracleType();
        int digits = source.kind() == Kind.DATE
                ? 0
                : source.scale() < 0 ? MOST_FRACTION_DIGITS : Math.min(source.scale(), MOST_FRACTION_DIGITS);
        if (column.type() instanceof ColumnType.Decimal decimal) {
            String type = "numeric(" + decimal.precision() + "," + decimal.scale() + ")";
            return new TargetColumn(name, type, Family.DECIMAL, decimal.scale());
        } else if (column.type() instanceof ColumnType.Timestamp time) {
            return time.utc()
                    ? new TargetColumn(name, "timestamptz(" + digits + ")", Family.ZONED, digits)
                    : new TargetColumn(name, "timestamp(" + digits + ")", Family.TIMESTAMP, digits);
        } else if (column.isNested()) {
            return simple(name, Simple.JSON, source);
        } else if (column.type() instanceof ColumnType.Geometry) {
            return simple(name, Simple.STRING, source);
        } else if (column.type() instanceof ColumnType.ListOf list) {
            return unlimited(name, simple(name, list.element(), source).type() + "[]", Family.ARRAY);
        }
        return simple(name, (Simple) column.type(), source);
    }

    private static TargetColumn simple(String name, Simple type, OracleType source) {
        return switch (type) {
            case INT8, UINT8 -> new TargetColumn(name, "smallint", Family.DECIMAL, 0);
            case INT64 -> new TargetColumn(name, "bigint", Family.DECIMAL, 0);
            case FLOAT -> unlimited(name, "real", Family.FLOAT);
            case DOUBLE -> unlimited(name, "double precision", Family.DOUBLE);
            case BOOLEAN -> unlimited(name, "boolean", Family.BOOLEAN);
            case JSON -> unlimited(name, "jsonb", Family.OTHER);
            case BYTE_ARRAY -> unlimited(name, "bytea", Family.BYTES);
            case STRING ->
                switch (source.kind()) {
                    case NUMBER, FLOAT -> unlimited(name, "numeric", Family.DECIMAL);
                    case INTERVAL_YEAR_TO_MONTH, INTERVAL_DAY_TO_SECOND ->
                        new TargetColumn(name, "interval", Family.INTERVAL, MOST_FRACTION_DIGITS);
                    // A CHAR is padded already, and perhaps to a count of bytes, so char(n) would pad it further.
                    case VARCHAR2, NVARCHAR2, CHAR, NCHAR ->
                        source.length() > 0
                                ? new TargetColumn(
                                        name, "varchar(" + source.length() + ")", Family.TEXT, source.length())
                                : unlimited(name, "text", Family.TEXT);
                    default -> unlimited(name, "text", Family.TEXT);
                };
        };
    }

    private static TargetColumn unlimited(String name, String type, Family family) {
        return new TargetColumn(name, type, family, TargetColumn.UNLIMITED);
    }

    @Override
    public String storageOf(List<Column> source, List<TargetColumn> target) {
        return "";
    }

    @Override
    public TargetName scratchFor(TargetName table) {
        return new TargetName("pg_temp", "unrman_" + table.digest());
    }

    @Override
    public String writing(TargetName table, List<Column> source, List<TargetColumn> target) {
        return "COPY " + table + " ("
                + TargetName.list(target.stream().map(TargetColumn::name).toList()) + ") FROM STDIN";
    }

    /** The driver is in a class loader that ours cannot see. */
    @Override
    public void write(Connection connection, String statement, List<Column> source, Rows rows) throws SQLException {
        InputStream text = new SequenceInputStream(Collections.enumeration(
                rows.copyText().stream().map(ByteArrayInputStream::new).toList()));
        try {
            Class<?> api = connection.getClass().getClassLoader().loadClass("org.postgresql.PGConnection");
            Object copier = Objects.requireNonNull(Drivers.call(api.getMethod("getCopyAPI"), connection.unwrap(api)));
            Drivers.call(
                    copier.getClass().getMethod("copyIn", String.class, InputStream.class), copier, statement, text);
        } catch (ReflectiveOperationException e) {
            throw Refusal.usage("the JDBC driver is not pgjdbc: it lacks " + e.getMessage());
        }
    }

    @Override
    public List<String> emptying(List<TargetName> tables) {
        return List.of(tables.stream().map(TargetName::toString).collect(Collectors.joining(", ", "TRUNCATE ", "")));
    }

    @Override
    public String updating(TargetName table, TargetName scratch, String match, List<String> columns) {
        return columns.stream()
                .map(TargetName::quoted)
                .map(column -> column + " = s." + column)
                .collect(Collectors.joining(
                        ", ", "UPDATE " + table + " t SET ", " FROM " + scratch + " s WHERE " + match));
    }

    @Override
    public String insertClause() {
        return " OVERRIDING SYSTEM VALUE";
    }

    /** The script goes whole, since the driver splits it into statements. */
    @Override
    public List<String> statementsOf(String script) {
        return script.isBlank() ? List.of() : List.of(script.strip());
    }
}
