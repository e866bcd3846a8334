package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.history.cache.Target;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A heap with LOB columns, by their places. Their cells come as text, and are stored as locators. */
public record LobRows(Heap heap, SortedMap<Integer, Lobs> lobs) implements RowStore {
    @Override
    public long insert(Transaction transaction, byte[][] cells) {
        byte[][] stored = cells.clone();
        lobs.forEach((column, files) -> stored[column] = files.replace(transaction, null, cells[column]));
        return heap.insert(transaction, stored);
    }

    @Override
    public void update(Transaction transaction, long row, SortedMap<Integer, byte[]> values) {
        byte[][] old = lockAndRead(transaction, row);
        SortedMap<Integer, byte[]> stored = new TreeMap<>(values);
        lobs.forEach((column, files) -> stored.computeIfPresent(
                column,
                (key, text) -> Objects.requireNonNullElse(
                        files.replace(transaction, old[column], text.length == 0 ? null : text), new byte[0])));
        heap.update(transaction, row, stored);
    }

    @Override
    public void delete(Transaction transaction, long row) {
        byte[][] old = lockAndRead(transaction, row);
        lobs.forEach((column, files) -> files.replace(transaction, old[column], null));
        heap.delete(transaction, row);
    }

    @Override
    public void lock(Transaction transaction, long row) {
        heap.lock(transaction, row);
    }

    @Override
    public String rowId(long row) {
        return heap.rowId(row);
    }

    @Override
    public int keyColumns() {
        return 0;
    }

    @Override
    public List<Target> blocks() {
        return Stream.concat(heap.blocks().stream(), lobs.values().stream().flatMap(files -> files.blocks().stream()))
                .toList();
    }

    private byte[][] lockAndRead(Transaction transaction, long row) {
        lock(transaction, row);
        return Arrays.copyOf(heap.chain(row).cells(), lobs.lastKey() + 1);
    }
}
