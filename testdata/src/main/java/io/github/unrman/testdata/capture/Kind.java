package io.github.unrman.testdata.capture;

import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import oracle.sql.json.OracleJsonArray;
import oracle.sql.json.OracleJsonFactory;
import oracle.sql.json.OracleJsonNumber;
import oracle.sql.json.OracleJsonObject;
import oracle.sql.json.OracleJsonValue;

/** How an answer spells a column's values, and the Java values that they stand for. */
public enum Kind {
    /** A BigDecimal without trailing zeros, as are the two kinds of interval. */
    NUMBER,
    MONTHS,
    SECONDS,
    FLOAT,
    DOUBLE,
    /** A LocalDateTime; in UTC if the column has a zone. */
    TIMESTAMP,
    BOOLEAN,
    TEXT,
    /** As {@link #jsonTree} gives it. */
    JSON,
    /** A String of lower-case hex digits. */
    BINARY,
    /** A List of Double. */
    VECTOR;

    private static final DateTimeFormatter WITH_ERA = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd'T'HH:mm:ss.SSSSSSSSS G", Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);

    Object parse(String field) {
        return switch (this) {
            case NUMBER, MONTHS, SECONDS -> new BigDecimal(field).stripTrailingZeros();
            case FLOAT -> Float.intBitsToFloat(HexFormat.fromHexDigits(field));
            case DOUBLE -> Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(field));
            case TIMESTAMP ->
                LocalDateTime.parse(field.startsWith("-") ? field.substring(1) + " BC" : field + " AD", WITH_ERA);
            case BOOLEAN -> Boolean.valueOf(field);
            case TEXT -> new String(HexFormat.of().parseHex(field), StandardCharsets.UTF_8);
            case JSON -> jsonTree((String) TEXT.parse(field));
            case BINARY -> field.toLowerCase(Locale.ROOT);
            case VECTOR ->
                Arrays.stream(field.substring(1, field.length() - 1).split(","))
                        .map(Double::valueOf)
                        .toList();
        };
    }

    /** A value that is equal for equal JSON, whatever its spacing, field order and spelling of numbers. */
    public static Object jsonTree(String text) {
        return tree(new OracleJsonFactory().createJsonTextValue(new StringReader(text)));
    }

    private static Object tree(OracleJsonValue value) {
        if (value instanceof OracleJsonObject object) {
            return object.entrySet().stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, field -> tree(field.getValue())));
        }
        if (value instanceof OracleJsonArray array) {
            return array.stream().map(Kind::tree).toList();
        }
        return value instanceof OracleJsonNumber number
                ? number.bigDecimalValue().stripTrailingZeros()
                : value.toString();
    }
}
