package io.github.unrman.live.load;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;

/**
 * What a column of the target can hold without rounding or cutting it. The server itself refuses what is too large.
 *
 * @param type as its DDL or its driver spells it
 * @param limit what its {@link Family} says, or {@link #UNLIMITED}
 * @param members what takes the attributes or the element of an object or collection, where they go one by one
 */
public record TargetColumn(String name, String type, Family family, int limit, List<TargetColumn> members) {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    /** Oracle's driver gives it for NUMBER with no scale, and for FLOAT. */
    static final int NO_SCALE = -127;
    /** PostgreSQL keeps a negative scale in eleven bits, which its driver gives as they are. */
    private static final int SCALE_RANGE = 2048;

    private static final int MOST_FRACTION_DIGITS = 9;

    public TargetColumn(String name, String type, Family family, int limit) {
        this(name, type, family, limit, List.of());
    }

    /** The kinds of column. */
    public enum Family {
        /** Limited in its decimal places. */
        DECIMAL,
        /** Oracle's FLOAT, which is limited in its significant digits. */
        DIGITS,
        FLOAT,
        DOUBLE,
        /** With no time of day. */
        DAY,
        /** This and the next two are limited in their fractional digits. */
        TIMESTAMP,
        ZONED,
        INTERVAL,
        /** Limited in its characters. */
        TEXT,
        BYTES,
        BOOLEAN,
        /** Limited in its decimal places, if it has any. */
        ARRAY,
        /** It drops parts of whatever it is given. */
        LOSSY,
        /** It parses text or refuses it, as JSON, XML and UUID do. */
        OTHER;

        /** That of an exported column's values. */
        public static Family of(Column column) {
            ColumnType type = column.type();
            if (type instanceof ColumnType.Timestamp time) {
                return time.utc() ? ZONED : TIMESTAMP;
            } else if (type == ColumnType.Simple.BYTE_ARRAY) {
                return BYTES;
            }
            return switch (column.oracleType().kind()) {
                case NUMBER, FLOAT -> type == ColumnType.Simple.DOUBLE ? DOUBLE : DECIMAL;
                case BINARY_FLOAT -> FLOAT;
                case BINARY_DOUBLE -> DOUBLE;
                case DATE, TIMESTAMP -> TIMESTAMP;
                case TIMESTAMP_WITH_TIME_ZONE -> ZONED;
                case INTERVAL_YEAR_TO_MONTH, INTERVAL_DAY_TO_SECOND -> INTERVAL;
                case BOOLEAN -> BOOLEAN;
                case VECTOR -> ARRAY;
                default -> TEXT;
            };
        }
    }

    static TargetColumn of(ResultSetMetaData result, int place, boolean datesHaveTimes) throws SQLException {
        return of(
                result.getColumnName(place),
                result.getColumnTypeName(place),
                result.getColumnType(place),
                result.getPrecision(place),
                result.getScale(place),
                datesHaveTimes);
    }

    static TargetColumn of(String name, String type, int jdbcType, int precision, int scale, boolean datesHaveTimes) {
        String lower = type.toLowerCase(Locale.ROOT);
        Family family = family(lower, jdbcType, datesHaveTimes);
        if (family == Family.DECIMAL && scale == NO_SCALE && precision > 0) {
            return new TargetColumn(name, type, Family.DIGITS, (int) Math.ceil(precision * Math.log10(2)));
        } else if (family == Family.INTERVAL && scale > MOST_FRACTION_DIGITS) {
            // PostgreSQL's INTERVAL DAY and the like, whose fields its driver does not tell.
            return new TargetColumn(name, type, Family.LOSSY, UNLIMITED);
        }
        int limit = switch (lower.equals("_numeric") ? Family.DECIMAL : family) {
            case DECIMAL ->
                precision == 0 || lower.equals("decfloat")
                        ? UNLIMITED
                        : scale > SCALE_RANGE / 2 ? scale - SCALE_RANGE : scale;
            case TIMESTAMP, ZONED, INTERVAL -> scale;
            case TEXT -> precision > 0 ? precision : UNLIMITED;
            default -> UNLIMITED;
        };
        return new TargetColumn(name, type, family, limit);
    }

    private static Family family(String type, int jdbcType, boolean datesHaveTimes) {
        if (type.startsWith("interval")) {
            return Family.INTERVAL;
        } else if (type.startsWith("timestamp")) {
            return type.endsWith("tz") || type.endsWith("time zone") ? Family.ZONED : Family.TIMESTAMP;
        }
        return switch (type) {
            case "float4", "real", "binary_float" -> Family.FLOAT;
            case "float8", "double precision", "binary_double" -> Family.DOUBLE;
            case "date" -> datesHaveTimes ? Family.TIMESTAMP : Family.DAY;
            case "bool", "boolean" -> Family.BOOLEAN;
            case "time", "timetz", "money", "name", "_money", "halfvec" -> Family.LOSSY;
            default ->
                switch (jdbcType) {
                    case Types.NUMERIC, Types.DECIMAL, Types.FLOAT, Types.BIGINT, Types.INTEGER, Types.SMALLINT ->
                        Family.DECIMAL;
                    case Types.CHAR,
                            Types.VARCHAR,
                            Types.LONGVARCHAR,
                            Types.NCHAR,
                            Types.NVARCHAR,
                            Types.CLOB,
                            Types.NCLOB -> Family.TEXT;
                    case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Family.BYTES;
                    case Types.ARRAY -> Family.ARRAY;
                    default -> Family.OTHER;
                };
        };
    }
}
