package io.github.unrman.testdata.database;

import io.github.unrman.testdata.database.Column.Option;
import io.github.unrman.testdata.value.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A table's columns under their three numbers, with the hidden ones, and the stored order that follows. */
final class TableLayout {
    /**
     * A row of col$.
     *
     * @param visible col#: its place in SELECT *, or 0
     * @param internal intcol#
     * @param value where a row gives its value, or -1
     * @param hiddenProperty the bits of col$.property that mark a column that Oracle made
     */
    record Entry(Column column, int visible, int internal, int value, long hiddenProperty) {}

    private static final long SYSTEM_HIDDEN = 0x120;
    private static final long GUARD = 1L << 39 | SYSTEM_HIDDEN;

    final List<Entry> entries = new ArrayList<>();
    /** In segcol# order. */
    final List<Entry> stored = new ArrayList<>();
    /** The nullable columns that were added with a default, by their bit in the guard column. */
    final List<Entry> guarded = new ArrayList<>();

    private @Nullable Entry guard;
    private int visible;
    private int values;

    TableLayout(List<Column> columns, List<String> keyColumns) {
        columns.stream().filter(column -> !column.added()).forEach(this::add);
        for (int i = 0; i < stored.size(); i++) {
            if (stored.get(i).column().type().kind().isLong()) {
                Collections.swap(stored, i, stored.size() - 1);
                break;
            }
        }
        columns.stream().filter(Column::added).forEach(this::add);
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
    byte[][] cells(Object[] row, BiFunction<Entry, Object, byte[]> encoder) {
        if (row.length > values) {
            throw new IllegalArgumentException(row.length + " values for " + values + " stored columns");
        }
        byte[][] cells = new byte[stored.size()][];
        for (int i = 0; i < cells.length; i++) {
            Entry entry = stored.get(i);
            Object value = entry.value() < 0 ? guardBits(row) : given(entry, row) ? row[entry.value()] : null;
            byte[] cell = value == null ? null : encoder.apply(entry, value);
            cells[i] = cell == null || cell.length == 0 ? null : cell;
        }
        return cells;
    }

    private void add(Column column) {
        boolean isGuarded = column.addedDefault() != null && !column.is(Option.NOT_NULL);
        if (isGuarded && guard == null) {
            guard = add(Column.parse(hiddenName() + " RAW(513)"), 0, -1, GUARD);
            stored.add(guard);
        }
        int place = column.is(Option.UNUSED) || column.is(Option.INVISIBLE) ? 0 : ++visible;
        if (column.is(Option.VIRTUAL)) {
            add(column, place, -1, 0);
        } else if (column.type().kind() == TypeKind.XMLTYPE) {
            add(column, place, -1, 0);
            Column lob = column.as(hiddenName(), column.is(Option.BINARY_XML) ? "BLOB" : "CLOB");
            stored.add(add(lob, place, values++, SYSTEM_HIDDEN));
        } else {
            stored.add(add(column, place, values++, 0));
        }
        if (isGuarded) {
            guarded.add(entries.get(entries.size() - 1));
        }
    }

    private Entry add(Column column, int place, int value, long hiddenProperty) {
        Entry entry = new Entry(column, place, entries.size() + 1, value, hiddenProperty);
        entries.add(entry);
        return entry;
    }

    private String hiddenName() {
        return String.format(Locale.ROOT, "SYS_NC%05d$", entries.size() + 1);
    }

    private byte[] guardBits(Object[] row) {
        BitSet bits = new BitSet();
        for (int bit = 0; bit < guarded.size(); bit++) {
            bits.set(bit, given(guarded.get(bit), row));
        }
        return bits.toByteArray();
    }

    private static boolean given(Entry entry, Object[] row) {
        return entry.value() < row.length && !Table.UNSET.equals(row[entry.value()]);
    }
}
