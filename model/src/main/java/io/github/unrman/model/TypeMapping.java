package io.github.unrman.model;

import io.github.unrman.model.ColumnType.Decimal;
import io.github.unrman.model.ColumnType.Simple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one mapping from Oracle types to Parquet types. */
public final class TypeMapping {
    private static final int DEFAULT_FRACTION_DIGITS = 6;

    private TypeMapping() {}

    /**
     * Maps a type.
     *
     * @param unit the unit of every date and timestamp, or null for the coarsest that holds the declared digits
     */
    public static ColumnType of(OracleType type, @Nullable TimestampUnit unit) {
        return switch (type.kind()) {
            case NUMBER -> number(type.precision(), type.scale());
            case BINARY_FLOAT -> Simple.FLOAT;
            case BINARY_DOUBLE -> Simple.DOUBLE;
            case DATE -> timestamp(0, unit, false);
            case TIMESTAMP -> timestamp(type.scale(), unit, false);
            case TIMESTAMP_WITH_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp(type.scale(), unit, true);
            case RAW, LONG_RAW, BLOB -> Simple.BYTE_ARRAY;
            case BOOLEAN -> Simple.BOOLEAN;
            case JSON -> Simple.JSON;
            case VECTOR -> new ColumnType.ListOf(element(type.vectorFormat()));
            case FLOAT, VARCHAR2, CHAR, NVARCHAR2, NCHAR, LONG, CLOB, NCLOB, XMLTYPE -> Simple.STRING;
            case INTERVAL_YEAR_TO_MONTH, INTERVAL_DAY_TO_SECOND, ROWID, UROWID, BFILE -> Simple.STRING;
            case OBJECT -> {
                UserType user = type.userType();
                if (user == null) {
                    throw Refusal.of(Reason.UNSUPPORTED, "this object, REF or opaque type cannot be exported");
                }
                yield user.isGeometry() ? new ColumnType.Geometry(user.srid()) : nested(type, unit);
            }
        };
    }

    /** The same, but a geometry is a struct, as it always is within another type. */
    public static ColumnType nested(OracleType type, @Nullable TimestampUnit unit) {
        UserType user = type.userType();
        if (user == null) {
            return of(type, unit);
        }
        List<Column> members = user.members().stream()
                .map(member -> new Column(member.name(), member.type(), nested(member.type(), unit)))
                .toList();
        return user.form() == UserType.Form.OBJECT
                ? new ColumnType.Struct(members)
                : new ColumnType.Array(members.get(0));
    }

    /** Whether it is a number that has no declared precision, or one of more digits than a decimal has, held as text. */
    public static boolean isNumberAsText(Column column) {
        OracleType.Kind kind = column.oracleType().kind();
        return column.type() == Simple.STRING && (kind == OracleType.Kind.NUMBER || kind == OracleType.Kind.FLOAT);
    }

    /** The names of those of some columns that are {@linkplain #isNumberAsText numbers as text}. */
    public static List<String> numbersAsText(List<Column> columns) {
        return columns.stream()
                .filter(TypeMapping::isNumberAsText)
                .map(Column::name)
                .toList();
    }

    /** A double holds an element of any numeric format exactly. */
    private static Simple element(OracleType.@Nullable VectorFormat format) {
        return format == null
                ? Simple.DOUBLE
                : switch (format) {
                    case FLOAT32 -> Simple.FLOAT;
                    case FLOAT64 -> Simple.DOUBLE;
                    case INT8 -> Simple.INT8;
                    case BINARY -> Simple.UINT8;
                };
    }

    private static ColumnType number(int precision, int declaredScale) {
        boolean anyPrecision = precision == OracleType.UNSPECIFIED;
        if (anyPrecision && declaredScale == OracleType.UNSPECIFIED) {
            return Simple.STRING;
        }
        int scale = declaredScale == OracleType.UNSPECIFIED ? 0 : declaredScale;
        int digits = anyPrecision ? Decimal.MAX_PRECISION : precision;
        if (scale == 0 && digits <= Decimal.MAX_LONG_PRECISION) {
            return Simple.INT64;
        }
        int needed = scale < 0 ? digits - scale : Math.max(digits, scale);
        return needed > Decimal.MAX_PRECISION ? Simple.STRING : new Decimal(needed, Math.max(scale, 0));
    }

    private static ColumnType timestamp(int declaredDigits, @Nullable TimestampUnit unit, boolean utc) {
        int digits = declaredDigits == OracleType.UNSPECIFIED ? DEFAULT_FRACTION_DIGITS : declaredDigits;
        TimestampUnit natural =
                digits <= 3 ? TimestampUnit.MILLIS : digits <= 6 ? TimestampUnit.MICROS : TimestampUnit.NANOS;
        return new ColumnType.Timestamp(unit == null ? natural : unit, utc);
    }
}
