package io.github.unrman.testdata.value;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column's declared type.
 *
 * @param length in characters if {@code characters}, otherwise in bytes
 */
public record DataType(
        TypeKind kind,
        int length,
        @Nullable Integer precision,
        @Nullable Integer scale,
        boolean national,
        boolean characters) {
    private static final Pattern ARGUMENTS = Pattern.compile("\\(([^)]*)\\)");

    /** Parses a type as DDL spells it. OBJECT, REF, VARRAY and NESTED TABLE stand for user-defined types. */
    public static DataType parse(String text) {
        String upper = text.toUpperCase(Locale.ROOT);
        String name = ARGUMENTS.matcher(upper).replaceAll(" ").trim().replaceAll("\\s+", "_");
        List<String> arguments = ARGUMENTS
                .matcher(upper)
                .results()
                .flatMap(match -> Arrays.stream(match.group(1).split(",")))
                .map(String::trim)
                .toList();
        return switch (name) {
            case "NUMBER", "DECIMAL" ->
                arguments.isEmpty()
                        ? scaled(TypeKind.NUMBER, null, null)
                        : scaled(
                                TypeKind.NUMBER,
                                arguments.get(0).equals("*") ? null : number(arguments, 0, 0),
                                number(arguments, 1, 0));
            case "INTEGER", "INT" -> scaled(TypeKind.NUMBER, null, 0);
            case "FLOAT" -> scaled(TypeKind.NUMBER, number(arguments, 0, 126), null);
            case "TIMESTAMP", "TIMESTAMP_WITH_TIME_ZONE", "TIMESTAMP_WITH_LOCAL_TIME_ZONE" ->
                scaled(TypeKind.valueOf(name), null, number(arguments, 0, 6));
            case "INTERVAL_YEAR_TO_MONTH" -> scaled(TypeKind.valueOf(name), number(arguments, 0, 2), 0);
            case "INTERVAL_DAY_TO_SECOND" ->
                upper.matches(".*DAY\\s*\\(.*")
                        ? scaled(TypeKind.valueOf(name), number(arguments, 0, 2), number(arguments, 1, 6))
                        : scaled(TypeKind.valueOf(name), 2, number(arguments, 0, 6));
            case "NVARCHAR2", "NCHAR", "NCLOB" -> sized(TypeKind.valueOf(name.substring(1)), arguments, true);
            case "VECTOR" -> scaled(TypeKind.VECTOR, null, null);
            default -> sized(TypeKind.valueOf(name), arguments, false);
        };
    }

    /** A string longer than a row can hold, which is stored as a LOB. */
    public boolean extended() {
        return kind == TypeKind.VARCHAR2 ? length > (national ? 2000 : 4000) : kind == TypeKind.RAW && length > 2000;
    }

    public boolean storedAsLob() {
        return extended()
                || kind == TypeKind.CLOB
                || kind == TypeKind.BLOB
                || kind == TypeKind.JSON
                || kind == TypeKind.VECTOR;
    }

    private static DataType scaled(TypeKind kind, @Nullable Integer precision, @Nullable Integer scale) {
        boolean noFraction = kind.defaultLength() == 11 && precision == null && Objects.equals(scale, 0);
        return new DataType(kind, noFraction ? 7 : kind.defaultLength(), precision, scale, false, false);
    }

    private static DataType sized(TypeKind kind, List<String> arguments, boolean national) {
        boolean characters =
                (national && kind != TypeKind.CLOB) || arguments.stream().anyMatch(a -> a.endsWith("CHAR"));
        return new DataType(kind, number(arguments, 0, kind.defaultLength()), null, null, national, characters);
    }

    private static int number(List<String> arguments, int index, int absent) {
        return index < arguments.size() ? Integer.parseInt(arguments.get(index).replaceAll("[A-Z ]", "")) : absent;
    }
}
