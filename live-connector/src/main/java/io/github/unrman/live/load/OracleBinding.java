package io.github.unrman.live.load;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.ZonedText;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a column's values are bound. Times go as text, so that no calendar of the driver's moves them. */
enum OracleBinding {
    NUMBER("?", Types.NUMERIC),
    FLOAT("?", Types.REAL),
    DOUBLE("?", Types.DOUBLE),
    BOOLEAN("?", Types.BOOLEAN),
    TEXT("?", Types.VARCHAR),
    NATIONAL_TEXT("?", Types.NVARCHAR),
    RAW("?", Types.VARBINARY),
    TIMESTAMP("TO_TIMESTAMP(?, 'SYYYY-MM-DD HH24:MI:SS.FF9')", Types.VARCHAR),
    /** The instant is given in UTC, since a region's local time may be ambiguous. */
    ZONED("FROM_TZ(" + TIMESTAMP.placeholder + ", 'UTC') AT TIME ZONE ?", Types.VARCHAR),
    MONTHS("TO_YMINTERVAL(?)", Types.VARCHAR),
    SECONDS("TO_DSINTERVAL(?)", Types.VARCHAR),
    OBJECT("?", Types.STRUCT),
    XML("XMLPARSE(CONTENT ? WELLFORMED)", Types.CLOB),
    CLOB("?", Types.CLOB),
    NCLOB("?", Types.NCLOB),
    BLOB("?", Types.BLOB),
    LONG("?", Types.LONGVARCHAR),
    LONG_RAW("?", Types.LONGVARBINARY);

    private static final int ARRAY_ROWS = 1000;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSSSSSSS", Locale.ROOT);

    final String placeholder;
    private final int nullType;

    OracleBinding(String placeholder, int nullType) {
        this.placeholder = placeholder;
        this.nullType = nullType;
    }

    static OracleBinding of(Column column) {
        Kind kind = column.oracleType().kind();
        if (column.type() == Simple.BYTE_ARRAY) {
            return kind == Kind.RAW ? RAW : kind == Kind.LONG_RAW ? LONG_RAW : BLOB;
        } else if (column.isNested()) {
            return OBJECT;
        } else if (column.type() instanceof ColumnType.Geometry) {
            throw Refusal.usage(
                    "column " + column.name() + " would not get its values back from WKB",
                    Remedy.omit(Setting.COLUMN_TYPE));
        } else if (column.type() == Simple.JSON || column.type() instanceof ColumnType.ListOf) {
            return CLOB;
        } else if (column.type() instanceof ColumnType.Timestamp time) {
            return time.utc() ? ZONED : TIMESTAMP;
        }
        return switch (kind) {
            case NUMBER, FLOAT -> column.type() == Simple.DOUBLE ? DOUBLE : NUMBER;
            case BINARY_FLOAT -> FLOAT;
            case BINARY_DOUBLE -> DOUBLE;
            case BOOLEAN -> BOOLEAN;
            case NVARCHAR2, NCHAR -> NATIONAL_TEXT;
            case DATE, TIMESTAMP -> TIMESTAMP;
            case TIMESTAMP_WITH_TIME_ZONE -> ZONED;
            case INTERVAL_YEAR_TO_MONTH -> MONTHS;
            case INTERVAL_DAY_TO_SECOND -> SECONDS;
            case XMLTYPE -> XML;
            case CLOB -> CLOB;
            case NCLOB -> NCLOB;
            case LONG -> LONG;
            default -> TEXT;
        };
    }

    boolean isNational() {
        return this == NATIONAL_TEXT || this == NCLOB;
    }

    /** The columns as they stand in an INSERT. Oracle takes no long text after a LOB or a LONG (ORA-24816). */
    static List<Integer> order(List<Column> columns) {
        return IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparing(column -> of(columns.get(column)).compareTo(XML) >= 0))
                .toList();
    }

    static void insert(Connection connection, String sql, List<Column> columns, List<@Nullable Object[]> rows)
            throws SQLException {
        List<Integer> order = order(columns);
        List<OracleBinding> bindings = columns.stream().map(OracleBinding::of).toList();
        try (PreparedStatement insert = connection.prepareStatement(sql)) {
            for (int first = 0; first < rows.size(); first += ARRAY_ROWS) {
                List<Object> lobs = new ArrayList<>();
                for (@Nullable Object[] row : rows.subList(first, Math.min(rows.size(), first + ARRAY_ROWS))) {
                    int place = 1;
                    for (int column : order) {
                        OracleBinding binding = bindings.get(column);
                        if (binding == OBJECT) {
                            OracleObjects.bind(insert, place, columns.get(column), row[column], lobs);
                        } else {
                            binding.bind(insert, place, row[column], lobs);
                        }
                        place += binding == ZONED ? 2 : 1;
                    }
                    insert.addBatch();
                }
                insert.executeBatch();
                for (Object lob : lobs) {
                    free(lob);
                }
            }
        }
    }

    private void bind(PreparedStatement insert, int place, @Nullable Object value, List<Object> lobs)
            throws SQLException {
        if (this == ZONED) {
            ZonedText zoned = value instanceof Instant instant
                    ? new ZonedText(instant.atOffset(ZoneOffset.UTC), null)
                    : value == null ? null : ZonedText.parse((String) value);
            TIMESTAMP.bind(insert, place, zoned == null ? null : zoned.inUtc(), lobs);
            insert.setString(place + 1, zoned == null ? "UTC" : zoned.zone());
        } else if (value == null) {
            insert.setNull(place, nullType);
        } else {
            switch (this) {
                case NUMBER -> insert.setBigDecimal(place, new BigDecimal(value.toString()));
                case FLOAT -> insert.setFloat(place, (Float) value);
                case DOUBLE -> insert.setDouble(place, (Double) value);
                case BOOLEAN -> insert.setBoolean(place, (Boolean) value);
                case NATIONAL_TEXT -> insert.setNString(place, (String) value);
                case RAW, LONG_RAW -> insert.setBytes(place, (byte[]) value);
                case TIMESTAMP ->
                    insert.setString(
                            place,
                            text(value instanceof String iso ? LocalDateTime.parse(iso) : (LocalDateTime) value));
                case XML, CLOB, NCLOB, BLOB -> lobs.add(bindLob(insert, place, value));
                default -> insert.setString(place, (String) value);
            }
        }
    }

    /** Bound as a string or as bytes, an empty LOB would become NULL. */
    private Object bindLob(PreparedStatement insert, int place, Object value) throws SQLException {
        Object lob = newLob(insert.getConnection(), value);
        if (lob instanceof Blob blob) {
            insert.setBlob(place, blob);
        } else {
            insert.setObject(place, lob, nullType);
        }
        return lob;
    }

    Object newLob(Connection connection, Object value) throws SQLException {
        if (value instanceof byte[] bytes) {
            Blob blob = connection.createBlob();
            blob.setBytes(1, bytes);
            return blob;
        }
        Clob clob = this == NCLOB ? connection.createNClob() : connection.createClob();
        clob.setString(1, value.toString());

        return clob;
    }

    private static void free(Object lob) throws SQLException {
        if (lob instanceof Blob blob) {
            blob.free();
        } else {
            ((Clob) lob).free();
        }
    }

    /** Oracle counts years before the common era from -1. */
    private static String text(LocalDateTime time) {
        return (time.getYear() < 1 ? "-" : "") + TIME.format(time);
    }
}
