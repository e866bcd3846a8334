package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.history.cache.Target;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;

/** The heaps of a partitioned table, all in one tablespace. Rows are dealt out by their first cell. */
public record Partitions(List<Heap> heaps) implements RowStore {
    public Heap heapOf(long row) {
        return heaps.stream()
                .filter(heap ->
                        heap.space().extents().stream().anyMatch(extent -> extent.contains(RowAddress.block(row))))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public long insert(Transaction transaction, byte[][] cells) {
        return heaps.get(Math.floorMod(Arrays.hashCode(cells[0]), heaps.size())).insert(transaction, cells);
    }

    @Override
    public void update(Transaction transaction, long row, SortedMap<Integer, byte[]> values) {
        heapOf(row).update(transaction, row, values);
    }

    @Override
    public void delete(Transaction transaction, long row) {
        heapOf(row).delete(transaction, row);
    }

    @Override
    public void lock(Transaction transaction, long row) {
        heapOf(row).lock(transaction, row);
    }

    @Override
    public String rowId(long row) {
        return heapOf(row).rowId(row);
    }

    @Override
    public int keyColumns() {
        return 0;
    }

    @Override
    public List<Target> blocks() {
        return heaps.stream().flatMap(heap -> heap.blocks().stream()).toList();
    }
}
