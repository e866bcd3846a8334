package io.github.unrman.model;

import io.github.unrman.model.ColumnType.Decimal;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.OracleType.VectorFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that a user may ask for in place of those of {@link TypeMapping}. */
public final class TypeOverride {
    private static final Pattern DECIMAL =
            Pattern.compile("(?:decimal|numeric|number)\\((\\d{1,9})(?:,(\\d{1,9}))?\\)");

    private static final Pattern GEOMETRY = Pattern.compile("geometry\\((\\d{1,9})\\)");

    private TypeOverride() {}

    /**
     * The type that this text asks for.
     *
     * @param unit as for {@link TypeMapping#of}
     * @throws Refusal of usage, if a column of this type cannot be written so
     */
    public static ColumnType of(String text, OracleType source, @Nullable TimestampUnit unit) {
        String name = canonical(text);
        boolean number = source.kind() == Kind.NUMBER || source.kind() == Kind.FLOAT;
        Matcher decimal = DECIMAL.matcher(name);
        if (number && decimal.matches()) {
            return decimal(
                    Integer.parseInt(decimal.group(1)),
                    decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2)));
        }
        Map<String, ColumnType> choices = choices(source, unit);
        Matcher srid = GEOMETRY.matcher(name);
        ColumnType chosen = srid.matches() && choices.containsKey("geometry")
                ? new ColumnType.Geometry(Integer.parseInt(srid.group(1)))
                : choices.get(name);
        if (chosen == null) {
            throw Refusal.usage(source + " cannot be written as '" + text.strip() + "'; choose from "
                    + (number ? "decimal(P,S), " : "") + String.join(", ", choices.keySet()));
        }
        return chosen;
    }

    private static String canonical(String text) {
        String name = text.toLowerCase(Locale.ROOT).replaceAll("[\\s;]", "");
        return switch (name) {
            case "string", "varchar", "varchar2" -> "text";
            case "int", "int64", "bigint", "long" -> "integer";
            case "float64", "binary_double", "doubleprecision" -> "double";
            case "float32", "binary_float" -> "float";
            case "raw", "byte_array" -> "bytes";
            case "wkb" -> "geometry";
            case "array" -> "list";
            default -> name;
        };
    }

    private static Map<String, ColumnType> choices(OracleType source, @Nullable TimestampUnit unit) {
        Map<String, ColumnType> choices = new LinkedHashMap<>();
        UserType user = source.userType();
        if (user != null && user.form() == UserType.Form.OBJECT) {
            // It is spread over columns, so it has no bytes of its own.
            choices.put("struct", TypeMapping.nested(source, unit));
            choices.put(user.isGeometry() ? "geometry" : "struct", TypeMapping.of(source, unit));
            return choices;
        }
        switch (source.kind()) {
            case NUMBER, FLOAT -> {
                choices.put("integer", Simple.INT64);
                choices.put("double", Simple.DOUBLE);
                choices.put("text", Simple.STRING);
            }
            case DATE, TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE -> choices.put("text", Simple.STRING);
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                choices.put(
                        "timestamp",
                        TypeMapping.of(OracleType.of(Kind.TIMESTAMP, source.precision(), source.scale()), unit));
            case VECTOR -> {
                choices.put("float", vector(VectorFormat.FLOAT32));
                choices.put("double", vector(VectorFormat.FLOAT64));
                choices.put("int8", vector(VectorFormat.INT8));
                choices.put("binary", vector(VectorFormat.BINARY));
            }
            case OBJECT -> choices.put("list", TypeMapping.of(source, unit));
            case BLOB, RAW, JSON -> choices.put("json", Simple.JSON);
            default -> {
                if (TypeMapping.of(source, unit) == Simple.STRING) {
                    choices.put("text", Simple.STRING);
                }
            }
        }
        choices.put("bytes", Simple.BYTE_ARRAY);
        return choices;
    }

    private static ColumnType vector(VectorFormat format) {
        return TypeMapping.of(OracleType.vector(format), null);
    }

    private static Decimal decimal(int precision, int scale) {
        if (precision < 1 || precision > Decimal.MAX_PRECISION || scale > precision) {
            throw Refusal.usage("decimal(P,S) needs P from 1 to " + Decimal.MAX_PRECISION + " and S from 0 to P");
        }
        return new Decimal(precision, scale);
    }
}
