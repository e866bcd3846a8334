package io.github.unrman.testdata.database;

import io.github.unrman.testdata.database.Column.Option;
import io.github.unrman.testdata.value.ValueEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A table's columns under their three numbers, and the stored order that follows from them. */
final class TableLayout {
    /**
     * A row of col$.
     *
     * @param visible col#: its place in SELECT *, or 0
     * @param internal intcol#
     * @param value where a row gives its value, or -1
     */
    record Entry(Column column, int visible, int internal, int value) {}

    final List<Entry> entries = new ArrayList<>();
    /** In segcol# order. */
    final List<Entry> stored = new ArrayList<>();

    private int visible;
    private int values;

    TableLayout(List<Column> columns, List<String> keyColumns) {
        for (Column column : columns) {
            boolean shown = !column.is(Option.UNUSED) && !column.is(Option.INVISIBLE);
            boolean virtual = column.is(Option.VIRTUAL);
            Entry entry = new Entry(column, shown ? ++visible : 0, entries.size() + 1, virtual ? -1 : values++);
            entries.add(entry);
            if (!virtual) {
                stored.add(entry);
            }
        }
        for (int i = 0; i < stored.size(); i++) {
            if (stored.get(i).column().type().kind().isLong()) {
                Collections.swap(stored, i, stored.size() - 1);
                break;
            }
        }
        for (int i = 0; i < keyColumns.size(); i++) {
            Entry key = named(keyColumns.get(i));
            stored.remove(key);
            stored.add(i, key);
        }
    }

    Entry named(String name) {
        return entries.stream()
                .filter(entry -> entry.column().name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no column " + name));
    }

    int visibleCount() {
        return visible;
    }

    /** The cells of a row in stored order. As in Oracle, an empty value is NULL. */
    byte[][] encode(Object[] row, ValueEncoder encoder) {
        if (row.length > values) {
            throw new IllegalArgumentException(row.length + " values for " + values + " stored columns");
        }
        byte[][] cells = new byte[stored.size()][];
        for (int i = 0; i < cells.length; i++) {
            Entry entry = stored.get(i);
            Object value = entry.value() < row.length ? row[entry.value()] : null;
            byte[] cell = value == null ? null : encoder.encode(entry.column().type(), value);
            cells[i] = cell == null || cell.length == 0 ? null : cell;
        }
        return cells;
    }
}
