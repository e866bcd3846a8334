package io.github.unrman.testdata.value;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Period;
import java.time.ZoneId;
import oracle.sql.BINARY_DOUBLE;
import oracle.sql.BINARY_FLOAT;
import oracle.sql.BOOLEAN;
import oracle.sql.DATE;
import oracle.sql.Datum;
import oracle.sql.NUMBER;

/**
 * Turns Java values into stored bytes, through Oracle's driver.
 *
 * <ul>
 *   <li>NUMBER: any {@code Number}, or its text. BINARY_FLOAT, BINARY_DOUBLE: any {@code Number}.
 *   <li>Text types and XMLTYPE: {@code String}. RAW, LONG RAW, BLOB: {@code byte[]}. BOOLEAN: {@code Boolean}.
 *   <li>DATE, TIMESTAMP: {@code LocalDateTime}, {@code LocalDate} or ISO text. Zoned ones: {@code OffsetDateTime} or
 *       {@code ZonedDateTime}. Intervals: {@code Period} and {@code Duration}.
 *   <li>ROWID, UROWID: the 18-character text. BFILE: {@code "DIRECTORY/name"}.
 *   <li>JSON: its text, or an {@code OracleJsonValue}. VECTOR: {@code float[]}, {@code double[]}, {@code byte[]} (INT8)
 *       or {@code boolean[]} (BINARY).
 *   <li>Any type: an {@code oracle.sql.Datum} or {@link Stored}. Any type stored as a LOB: a {@link LobStream}.
 * </ul>
 *
 * Values are not rounded to the column or checked against its size.
 */
public record ValueEncoder(OracleCharset charset, OracleCharset nationalCharset, ZoneId timeZone) {
    public OracleCharset charsetOf(DataType type) {
        return type.national() ? nationalCharset : charset;
    }

    /** For a LOB type this is the content, not the locator. */
    public byte[] encode(DataType type, Object value) {
        if (value instanceof Stored stored) {
            return stored.toBytes();
        }
        if (value instanceof Datum datum) {
            return datum.getBytes();
        }
        try {
            return encodeTyped(type, value);
        } catch (SQLException | ClassCastException e) {
            throw new IllegalArgumentException("cannot store " + value + " as " + type.kind(), e);
        }
    }

    /** Whether a CLOB of this type holds UTF-16 rather than the database's character set. */
    public boolean wideLob(DataType type) {
        return charsetOf(type).multibyte();
    }

    private byte[] encodeTyped(DataType type, Object value) throws SQLException {
        return switch (type.kind()) {
            case NUMBER -> number(value);
            case BINARY_FLOAT -> new BINARY_FLOAT(((Number) value).floatValue()).shareBytes();
            case BINARY_DOUBLE -> new BINARY_DOUBLE(((Number) value).doubleValue()).shareBytes();
            case VARCHAR2, LONG -> charsetOf(type).encode((String) value);
            case CHAR -> padded(type, (String) value);
            case CLOB, XMLTYPE -> (wideLob(type) ? OracleCharset.AL16UTF16 : charset).encode((String) value);
            case RAW, LONG_RAW, BLOB, OBJECT, REF, VARRAY, NESTED_TABLE -> (byte[]) value;
            case BOOLEAN -> new BOOLEAN((Boolean) value).shareBytes();
            case DATE -> DATE.toBytes(Times.local(value));
            case TIMESTAMP -> Times.timestamp(Times.local(value));
            case TIMESTAMP_WITH_TIME_ZONE -> Times.zoned(value);
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> Times.inZone(value, timeZone);
            case INTERVAL_YEAR_TO_MONTH -> Times.interval((Period) value);
            case INTERVAL_DAY_TO_SECOND -> Times.interval((Duration) value);
            case ROWID -> RowIds.stored((String) value);
            case UROWID -> RowIds.universal((String) value);
            case BFILE -> Images.bfile((String) value, charset);
            case JSON -> Images.oson(value);
            case VECTOR -> Images.vector(value);
        };
    }

    private static byte[] number(Object value) throws SQLException {
        if (value instanceof Long || value instanceof Integer) {
            return NUMBER.toBytes(((Number) value).longValue());
        }
        return NUMBER.toBytes(value instanceof BigDecimal decimal ? decimal : new BigDecimal(value.toString()));
    }

    private byte[] padded(DataType type, String text) {
        OracleCharset set = charsetOf(type);
        byte[] bytes = set.encode(text);
        int characters = type.national() ? text.length() : text.codePointCount(0, text.length());
        int blanks = type.length() - (type.characters() ? characters : bytes.length);
        return text.isEmpty() || blanks <= 0 ? bytes : set.encode(text + " ".repeat(blanks));
    }
}
