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
final class DefinitionRows {
    private final Map<Long, TableRow> tables = new HashMap<>();
    private final Map<Long, List<ColumnRow>> columns = new HashMap<>();
    private final Map<Long, Integer> columnCounts = new HashMap<>();
    private final Map<Long, ColumnRow> lastColumns = new HashMap<>();

    DefinitionRows(DictionaryReader reader, Bootstrap bootstrap, Set<Long> wanted, Predicate<ColumnRow> kept) {
        reader.read(
                new DictionaryQuery(bootstrap.table("TAB$"), TableRow.COLUMNS, "OBJ#", row -> {
                    if (wanted.contains(row.number("OBJ#"))) {
                        tables.put(row.number("OBJ#"), TableRow.read(row));
                    }
                }),
                new DictionaryQuery(bootstrap.table("COL$"), ColumnRow.COLUMNS, "OBJ#", row -> {
                    Long id = row.number("OBJ#");
                    if (wanted.contains(id)) {
                        ColumnRow column = ColumnRow.read(row);
                        columnCounts.merge(id, 1, Integer::sum);
                        lastColumns.merge(id, column, (one, other) -> one.position() > other.position() ? one : other);
                        if (kept.test(column)) {
                            columns.computeIfAbsent(id, key -> new ArrayList<>())
                                    .add(column);
                        }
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

    /** How many col$ rows were read, kept or not. */
    int columnCount(long id) {
        return columnCounts.getOrDefault(id, 0);
    }

    /** The column that is stored last, kept or not. */
    @Nullable
    ColumnRow lastColumn(long id) {
        return lastColumns.get(id);
    }

    /** The tables with such a column. */
    Set<Long> having(Predicate<ColumnRow> column) {
        return columns.keySet().stream()
                .filter(id -> columns(id).stream().anyMatch(column))
                .collect(Collectors.toSet());
    }
}
