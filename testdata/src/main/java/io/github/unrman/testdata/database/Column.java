package io.github.unrman.testdata.database;

import io.github.unrman.testdata.value.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A declared column.
 *
 * @param expression its default, or what a virtual column computes
 * @param added whether ALTER TABLE added it
 * @param addedDefault what it holds in the rows from before that
 */
record Column(
        String name,
        String typeText,
        DataType type,
        Set<Option> options,
        @Nullable String expression,
        int chunkBlocks,
        boolean added,
        @Nullable Object addedDefault) {
    /** Spelled in DDL with blanks for the underscores. */
    enum Option {
        NOT_NULL(0),
        INVISIBLE(1L << 34 | 0x20),
        UNUSED(0x8020),
        ENCRYPT(0x4000000),
        NO_SALT(0x20000000),
        VIRTUAL(0x10008),
        GENERATED_ALWAYS_AS_IDENTITY(1L << 37),
        BASICFILE(0),
        SECUREFILE(0),
        DISABLE_STORAGE_IN_ROW(0),
        COMPRESS(0),
        DEDUPLICATE(0),
        BINARY_XML(0),
        LITTLE_ENDIAN(0),
        WITH_HOLES(0),
        WITH_HEADER_BLOCKS(0);

        private final long property;

        Option(long property) {
            this.property = property;
        }
    }

    private static final Map<Option, Pattern> WORDS = Arrays.stream(Option.values())
            .collect(Collectors.toMap(
                    option -> option,
                    option -> Pattern.compile("(?i)\\b" + option.name().replace("_", "\\s+") + "\\b")));
    private static final Pattern NAME = Pattern.compile("(?s)\\s*(?:\"([^\"]+)\"|(\\S+))(.*)");
    private static final Pattern COMPUTED = Pattern.compile("(?is)\\b(?:GENERATED ALWAYS )?AS\\s*\\((.*)\\)");
    private static final Pattern DEFAULT = Pattern.compile("(?i)\\bDEFAULT\\s+('[^']*'|\\S+)");

    private static final Pattern CHUNK = Pattern.compile("(?i)\\bCHUNK\\s+(\\d+)\\s+BLOCKS");

    static List<Column> parseAll(String text) {
        List<Column> columns = new ArrayList<>();
        int start = 0;
        int depth = 0;
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quote != 0 || c == '"' || c == '\'') {
                quote = quote == 0 ? c : c == quote ? 0 : quote;
            } else if (c == ',' && depth == 0) {
                columns.add(parse(text.substring(start, i)));
                start = i + 1;
            } else {
                depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            }
        }
        columns.add(parse(text.substring(start)));
        return columns;
    }

    /** A column with no type is a NUMBER. */
    static Column parse(String text) {
        Matcher parts = NAME.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("not a column: '" + text + "'");
        }
        StringBuilder rest = new StringBuilder(parts.group(3));
        Set<Option> options = EnumSet.noneOf(Option.class);
        String expression = take(COMPUTED, rest);
        if (expression != null) {
            options.add(Option.VIRTUAL);
        } else {
            expression = take(DEFAULT, rest);
        }
        for (Option option : Option.values()) {
            if (take(Objects.requireNonNull(WORDS.get(option)), rest) != null) {
                options.add(option);
            }
        }
        String chunk = take(CHUNK, rest);
        String name = parts.group(1) != null ? parts.group(1) : parts.group(2).toUpperCase(Locale.ROOT);
        String type = rest.toString().isBlank() ? "NUMBER" : rest.toString().trim();
        return new Column(
                name,
                type,
                DataType.parse(type),
                options,
                expression,
                chunk == null ? 1 : Integer.parseInt(chunk),
                false,
                null);
    }

    Column addedWith(@Nullable Object defaultValue) {
        return new Column(name, typeText, type, options, expression, chunkBlocks, true, defaultValue);
    }

    /** A column of another name and type, with the same options. */
    Column as(String otherName, String otherType) {
        return new Column(otherName, otherType, DataType.parse(otherType), options, null, chunkBlocks, added, null);
    }

    /** The value of col$.property. */
    long property() {
        long own = (type.characters() ? 0x800000 : 0)
                | (type.storedAsLob() ? 0x80 : 0)
                | (addedDefault == null ? 0 : 0x40000000);
        return options.stream().mapToLong(option -> option.property).reduce(own, (a, b) -> a | b);
    }

    /** The bits of tab$.property that such a column sets. */
    long tableProperty() {
        long ofType = switch (type.kind()) {
            case OBJECT -> 0x02;
            case NESTED_TABLE -> 0x04;
            case REF -> 0x08;
            case VARRAY -> 0x10;
            case BFILE -> 0x8000;
            case XMLTYPE -> 0x40802;
            default -> (type.storedAsLob() ? 0x40800 : 0) | (type.extended() ? 1L << 53 : 0);
        };
        return ofType | (is(Option.UNUSED) ? 0x80000 : 0) | (is(Option.GENERATED_ALWAYS_AS_IDENTITY) ? 1L << 58 : 0);
    }

    boolean is(Option option) {
        return options.contains(option);
    }

    /** Cuts the first match out of the text, and returns its last group. */
    private static @Nullable String take(Pattern pattern, StringBuilder text) {
        Matcher match = pattern.matcher(text.toString());
        if (!match.find()) {
            return null;
        }
        text.delete(match.start(), match.end());
        return match.group(match.groupCount());
    }
}
