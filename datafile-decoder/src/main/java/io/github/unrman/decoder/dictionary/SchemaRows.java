package io.github.unrman.decoder.dictionary;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The rows of one dictionary table that describe some objects, by the value of their first column. */
final class SchemaRows {
    final String table;
    final DictionaryQuery query;
    private final Map<Long, List<SchemaRow>> rows = new LinkedHashMap<>();

    /** It is empty until its query is run. */
    SchemaRows(DataDictionary dictionary, String table, String columns, LongPredicate keys) {
        this.table = table;
        List<String> names = List.of(columns.split(" ", -1));
        query = new DictionaryQuery(dictionary.table(table), columns, row -> {
            long key = row.number(names.get(0));
            if (keys.test(key)) {
                rows.computeIfAbsent(key, none -> new ArrayList<>()).add(new SchemaRow(dictionary, row, names));
            }
        });
    }

    List<SchemaRow> of(long key) {
        return rows.getOrDefault(key, List.of());
    }

    List<SchemaRow> of(long key, String orderedBy) {
        return of(key).stream()
                .sorted(Comparator.comparingLong(row -> row.number(orderedBy)))
                .toList();
    }

    /** The row that must be there. */
    SchemaRow only(long key) {
        if (of(key).isEmpty()) {
            throw new IllegalArgumentException(
                    "the dictionary has no " + table.toLowerCase(Locale.ROOT) + " row for it");
        }
        return of(key).get(0);
    }

    /** The values that a column has in any row. */
    Set<Long> valuesOf(String column) {
        return valuesOf(column, row -> true);
    }

    Set<Long> valuesOf(String column, Predicate<SchemaRow> wanted) {
        return rows.values().stream()
                .flatMap(List::stream)
                .filter(wanted)
                .map(row -> row.number(column))
                .collect(Collectors.toSet());
    }
}
