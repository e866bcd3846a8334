package io.github.unrman.testdata.history;

import io.github.unrman.testdata.history.heap.KeyedRows;
import java.util.List;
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

    void delete(Session session, LiveTable table) {
        for (long address : neighbours(table)) {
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
