package io.github.unrman.decoder.dictionary;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tab$ and col$ rows of some tables, read in one pass. */
final class TableRows {
    private final Map<Long, TableRow> tables = new HashMap<>();
    private final Map<Long, List<ColumnRow>> columns = new HashMap<>();

    TableRows(DictionaryReader reader, Bootstrap bootstrap, Set<Long> wanted, Predicate<ColumnRow> kept) {
        reader.read(
                new Query(bootstrap.table("TAB$"), TableRow.COLUMNS, row -> {
                    if (wanted.contains(row.number("OBJ#"))) {
                        tables.put(row.number("OBJ#"), TableRow.read(row));
                    }
                }),
                new Query(bootstrap.table("COL$"), ColumnRow.COLUMNS, row -> {
                    Long id = row.number("OBJ#");
                    ColumnRow column = wanted.contains(id) ? ColumnRow.read(row) : null;
                    if (column != null && kept.test(column)) {
                        columns.computeIfAbsent(id, key -> new ArrayList<>()).add(column);
                    }
                }));
    }

    @Nullable
    TableRow table(long id) {
        return tables.get(id);
    }

    Collection<TableRow> tables() {
        return tables.values();
    }

    List<ColumnRow> columns(long id) {
        return columns.getOrDefault(id, List.of());
    }

    /** The tables with such a column. */
    Set<Long> having(Predicate<ColumnRow> column) {
        return columns.keySet().stream()
                .filter(id -> columns(id).stream().anyMatch(column))
                .collect(Collectors.toSet());
    }
}
