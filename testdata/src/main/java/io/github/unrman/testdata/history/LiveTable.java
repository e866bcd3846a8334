package io.github.unrman.testdata.history;

import io.github.unrman.testdata.history.heap.Heap;
import io.github.unrman.testdata.history.heap.RowStore;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A table while the history runs: its rows as the sessions have left them, committed or not. */
final class LiveTable {
    final TableModel model;
    final RowStore store;
    final NavigableMap<Long, List<@Nullable Object>> rows = new TreeMap<>();

    LiveTable(TableModel model, RowStore store) {
        this.model = model;
        this.store = store;
    }

    boolean isHeap() {
        return store instanceof Heap;
    }

    /** Of a table that is one plain heap. */
    Heap heap() {
        return (Heap) store;
    }

    List<TableModel.Column> columns() {
        return model.columnsAt(Long.MAX_VALUE);
    }

    boolean exists() {
        return model.dropScn() == Long.MAX_VALUE;
    }

    /** An empty list of values removes the row. */
    void set(long row, List<@Nullable Object> values) {
        if (values.isEmpty()) {
            rows.remove(row);
        } else {
            rows.put(row, values);
        }
    }
}
