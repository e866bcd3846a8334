package io.github.unrman.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The declared type of an Oracle column.
 *
 * @param precision digits of a NUMBER, bits of a FLOAT, leading digits of an interval; or {@link #UNSPECIFIED}
 * @param scale decimal places of a NUMBER, fractional digits of a timestamp or interval; or {@link #UNSPECIFIED}
 * @param length the declared length of text or RAW; or {@link #UNSPECIFIED}
 * @param lengthInCharacters whether the length counts characters rather than bytes
 * @param vectorFormat the elements of a VECTOR, if known
 * @param userType the definition of an object or collection type, if it can be read
 */
public record OracleType(
        Kind kind,
        int precision,
        int scale,
        int length,
        boolean lengthInCharacters,
        @Nullable VectorFormat vectorFormat,
        @Nullable UserType userType)
        implements Serializable {
    public static final int UNSPECIFIED = Integer.MIN_VALUE;

    /** The families of types, each with its own stored form. */
    public enum Kind {
        NUMBER,
        FLOAT,
        BINARY_FLOAT,
        BINARY_DOUBLE,
        VARCHAR2,
        CHAR,
        NVARCHAR2,
        NCHAR,
        LONG,
        CLOB,
        NCLOB,
        DATE,
        TIMESTAMP,
        TIMESTAMP_WITH_TIME_ZONE,
        TIMESTAMP_WITH_LOCAL_TIME_ZONE,
        RAW,
        LONG_RAW,
        BLOB,
        BOOLEAN,
        INTERVAL_YEAR_TO_MONTH,
        INTERVAL_DAY_TO_SECOND,
        ROWID,
        UROWID,
        BFILE,
        XMLTYPE,
        JSON,
        VECTOR,
        /** An object, collection, REF or opaque type. It has a mapping only if it has a {@link UserType}. */
        OBJECT
    }

    /** What the elements of a VECTOR are. */
    public enum VectorFormat {
        FLOAT32,
        FLOAT64,
        INT8,
        /** Eight dimensions to a byte. */
        BINARY
    }

    public static OracleType of(UserType type) {
        return new OracleType(Kind.OBJECT, UNSPECIFIED, UNSPECIFIED, UNSPECIFIED, false, null, type);
    }

    public static OracleType vector(@Nullable VectorFormat format) {
        return new OracleType(Kind.VECTOR, UNSPECIFIED, UNSPECIFIED, UNSPECIFIED, false, format, null);
    }

    public static OracleType of(Kind kind) {
        return of(kind, UNSPECIFIED, UNSPECIFIED);
    }

    public static OracleType of(Kind kind, int precision, int scale) {
        return new OracleType(kind, precision, scale, UNSPECIFIED, false, null, null);
    }

    public static OracleType sized(Kind kind, int length, boolean inCharacters) {
        return new OracleType(kind, UNSPECIFIED, UNSPECIFIED, length, inCharacters, null, null);
    }

    /** Whether text is in the national character set. */
    public boolean national() {
        return kind == Kind.NVARCHAR2 || kind == Kind.NCHAR || kind == Kind.NCLOB;
    }

    /** The type as DDL writes it. */
    @Override
    public String toString() {
        return switch (kind) {
            case NUMBER -> numberText();
            case FLOAT -> "FLOAT" + inBrackets(precision);
            case VARCHAR2, CHAR -> kind + (lengthInCharacters ? "(" + length + " CHAR)" : inBrackets(length));
            case NVARCHAR2, NCHAR, RAW, UROWID -> kind + inBrackets(length);
            case TIMESTAMP -> "TIMESTAMP" + inBrackets(scale);
            case TIMESTAMP_WITH_TIME_ZONE -> "TIMESTAMP" + inBrackets(scale) + " WITH TIME ZONE";
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> "TIMESTAMP" + inBrackets(scale) + " WITH LOCAL TIME ZONE";
            case INTERVAL_YEAR_TO_MONTH -> "INTERVAL YEAR" + inBrackets(precision) + " TO MONTH";
            case INTERVAL_DAY_TO_SECOND -> "INTERVAL DAY" + inBrackets(precision) + " TO SECOND" + inBrackets(scale);
            case LONG_RAW -> "LONG RAW";
            case VECTOR -> vectorFormat == null ? "VECTOR" : "VECTOR(*, " + vectorFormat + ")";
            default -> userType == null ? kind.name() : userType.toString();
        };
    }

    private String numberText() {
        if (precision == UNSPECIFIED) {
            return scale == UNSPECIFIED ? "NUMBER" : scale == 0 ? "INTEGER" : "NUMBER(*," + scale + ")";
        }
        return "NUMBER(" + precision + (scale == 0 || scale == UNSPECIFIED ? "" : "," + scale) + ")";
    }

    private static String inBrackets(int value) {
        return value == UNSPECIFIED ? "" : "(" + value + ")";
    }
}
