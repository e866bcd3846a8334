package io.github.unrman.decoder.dictionary;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Some values of a dictionary row, kept after its scan. Text that is needed and NULL throws {@link IllegalArgumentException}. */
final class SchemaRow {
    private static final Set<String> NOT_NUMBERS = Set.of(
            "NAME OWNER NODE TEXT SOURCE COMMENT$ CONDITION DEFAULT$ HIBOUNDVAL INTERVAL_STR SUBPTN_INTERVAL_STR SPART_NAME TOID"
                    .split(" ", -1));

    private final DataDictionary dictionary;
    private final List<String> columns;
    /** Raw text or numbers. A schema may have millions of rows, so there is no map. */
    private final @Nullable Object[] values;

    SchemaRow(DataDictionary dictionary, DictionaryRow row, List<String> columns) {
        this.dictionary = dictionary;
        this.columns = columns;
        values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
            String column = columns.get(i);
            if (!row.isNull(column)) {
                values[i] = NOT_NUMBERS.contains(column)
                        ? row.rawText(column)
                        : compact(row.decimal(column).toBigInteger());
            }
        }
    }

    private static Number compact(BigInteger number) {
        return number.bitLength() < Long.SIZE ? Long.valueOf(number.longValue()) : number;
    }

    boolean isNull(String column) {
        return values[columns.indexOf(column)] == null;
    }

    /** NULL is 0. */
    BigInteger big(String column) {
        return values[columns.indexOf(column)] instanceof BigInteger big ? big : BigInteger.valueOf(number(column));
    }

    /** The low 64 bits. NULL is 0. */
    long number(String column) {
        return values[columns.indexOf(column)] instanceof Number number ? number.longValue() : 0;
    }

    boolean has(String column, long bits) {
        return (number(column) & bits) != 0;
    }

    /** The members of a set whose bits are set in a column. */
    <E extends Enum<E>> Set<E> flags(String column, Map<E, Long> bits) {
        return bits.keySet().stream()
                .filter(flag -> has(column, bits.getOrDefault(flag, 0L)))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** One character for each stored byte. */
    String raw(String column) {
        return SchemaCatalog.found((String) values[columns.indexOf(column)], "its " + column.toLowerCase(Locale.ROOT));
    }

    String text(String column) {
        return dictionary.text(raw(column));
    }

    @Nullable
    String textOrNull(String column) {
        return isNull(column) ? null : text(column);
    }
}
