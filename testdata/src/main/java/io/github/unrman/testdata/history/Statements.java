package io.github.unrman.testdata.history;

import io.github.unrman.testdata.history.heap.KeyedRows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The application's statements, each on rows picked by chance. */
record Statements(Values values, SplittableRandom random, boolean longRows) {
    private static final int MOST_IN_ARRAY = 10;

    void insert(Session session, LiveTable table) {
        List<@Nullable Object> row = values.row(table.columns(), mayBeLong(table));
        session.changed(table, table.store.insert(session.transaction, Cells.row(row)), row);
    }

    void insertMany(Session session, LiveTable table) {
        insertShortRows(
                session,
                table,
                random.nextInt(2, table.isHeap() ? MOST_IN_ARRAY : 4),
                rows -> table.store instanceof KeyedRows keyed
                        ? keyed.insertMany(session.transaction, rows)
                        : table.heap().insertMany(session.transaction, rows));
    }

    /** {@code store} returns where it put each row. */
    void insertShortRows(Session session, LiveTable table, int count, Function<List<byte[][]>, List<Long>> store) {
        List<List<@Nullable Object>> rows = Stream.generate(() -> values.row(table.columns(), false))
                .limit(count)
                // An index takes them in key order.
                .sorted((a, b) -> table.store instanceof KeyedRows keyed
                        ? Arrays.compare(
                                Cells.row(a),
                                0,
                                keyed.keyColumns(),
                                Cells.row(b),
                                0,
                                keyed.keyColumns(),
                                Arrays::compareUnsigned)
                        : 0)
                .toList();
        List<Long> addresses = store.apply(rows.stream().map(Cells::row).toList());
        for (int i = 0; i < count; i++) {
            session.changed(table, addresses.get(i), rows.get(i));
        }
    }

    void update(Session session, LiveTable table) {
        List<TableModel.Column> columns = table.columns();
        int firstFree = table.store.keyColumns() + 1;
        for (long address : neighbours(table)) {
            List<@Nullable Object> row =
                    TableModel.widened(Objects.requireNonNull(table.rows.get(address)), columns.size());
            SortedMap<Integer, byte[]> cells = new TreeMap<>();
            boolean large = mayBeLong(table) && random.nextInt(4) == 0;
            for (int left = random.nextInt(1, 4); left > 0; left--) {
                int column = random.nextInt(firstFree, columns.size());
                row.set(column, values.value(columns.get(column), large));
                cells.put(column, Cells.of(row.get(column)));
            }
            table.store.update(session.transaction, address, cells);
            session.changed(table, address, row);
        }
    }

    /** An update in which every value keeps its length. */
    void updateMany(Session session, LiveTable table) {
        List<TableModel.Column> columns = table.columns();
        int first = random.nextInt(table.store.keyColumns() + 1, columns.size());
        int end = Math.min(columns.size(), first + random.nextInt(1, 3));
        Map<Long, List<@Nullable Object>> rows = new HashMap<>();
        SortedMap<Long, byte[][]> runs = new TreeMap<>();
        for (long address : neighbours(table)) {
            List<@Nullable Object> row =
                    TableModel.widened(Objects.requireNonNull(table.rows.get(address)), columns.size());
            byte[][] run = new byte[end - first][];
            for (int column = first; column < end; column++) {
                for (int tries = 0; tries < 40; tries++) {
                    Object value = values.value(columns.get(column), false);
                    if (Cells.of(value).length == Cells.of(row.get(column)).length) {
                        row.set(column, value);
                    }
                }
                run[column - first] = row.get(column) == null ? null : Cells.of(row.get(column));
            }
            rows.put(address, row);
            runs.put(address, run);
        }
        if (!runs.isEmpty()) {
            table.heap()
                    .updateMany(session.transaction, runs, first)
                    .forEach(address -> session.changed(table, address, Objects.requireNonNull(rows.get(address))));
        }
    }

    void delete(Session session, LiveTable table) {
        for (long address : neighbours(table)) {
            table.store.delete(session.transaction, address);
            session.changed(table, address, List.of());
        }
    }

    /** Inserts a key above all others, as a queue's writer does. */
    void append(Session session, LiveTable table) {
        List<@Nullable Object> row = values.row(table.columns(), false);
        row.set(0, Values.PRIMARY_KEYS + Objects.requireNonNull((Long) row.get(1)));
        session.changed(table, table.store.insert(session.transaction, Cells.row(row)), row);
    }

    /** Deletes a run of keys, often the lowest, as a queue's reader does. */
    void purge(Session session, LiveTable table) {
        // The newest rows may still be locked.
        int old = Math.max(0, table.rows.size() - 25);
        int from = random.nextBoolean() ? 0 : random.nextInt(old / 2 + 1);
        for (long address :
                table.rows.keySet().stream().limit(old).skip(from).limit(70).toList()) {
            table.store.delete(session.transaction, address);
            session.changed(table, address, List.of());
        }
    }

    void lock(Session session, LiveTable table) {
        neighbours(table).forEach(address -> table.store.lock(session.transaction, address));
    }

    private boolean mayBeLong(LiveTable table) {
        return longRows && !(table.store instanceof KeyedRows);
    }

    /** A few rows that lie together. Early rows are favoured, so that transactions meet in their blocks. */
    private List<Long> neighbours(LiveTable table) {
        int reach = random.nextInt(3) == 0 ? Math.min(8, table.rows.size()) : table.rows.size();
        int count = random.nextInt(4) == 0 ? random.nextInt(2, 5) : 1;
        return table.rows.keySet().stream()
                .skip(random.nextInt(Math.max(1, reach)))
                .limit(count)
                .toList();
    }
}
