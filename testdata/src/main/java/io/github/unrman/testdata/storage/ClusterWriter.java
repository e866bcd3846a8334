package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.RowPiece;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/** Gathers the rows of a cluster's tables by key, and stores the rows of each key together. */
public final class ClusterWriter {
    private record Member(int table, RowPiece row, RowState state, LongConsumer placed) {}

    private final HeapBlocks blocks;
    private final HeapWriter heap;
    private final int keyColumns;
    private final Map<byte[][], List<Member>> pending =
            new TreeMap<>((a, b) -> Arrays.compare(a, b, Arrays::compareUnsigned));

    public ClusterWriter(HeapBlocks blocks, int keyColumns) {
        this.blocks = blocks;
        this.heap = new HeapWriter(blocks, 5);
        this.keyColumns = keyColumns;
    }

    public HeapBlocks blocks() {
        return blocks;
    }

    /** Takes the rows of one table, with the key columns first. They are held in memory until {@link #flush}. */
    public RowSink table(int number) {
        return new RowSink() {
            @Override
            public void insert(byte[][] cells, RowState state, LongConsumer placed) {
                byte[][] update = state.update() == null ? null : withoutKey(state.update());
                RowState own = new RowState(
                        state.deleted(), state.migrated(), state.chained(), state.newer(), state.lock(), update);
                pending.computeIfAbsent(Arrays.copyOf(cells, keyColumns), key -> new ArrayList<>())
                        .add(new Member(number, RowPiece.whole(withoutKey(cells)), own, placed));
            }

            @Override
            public void finish() {
                // The other tables may still add to these keys.
            }
        };
    }

    public void flush() {
        pending.forEach((key, members) -> {
            heap.startKey(key);
            members.forEach(row -> row.placed().accept(heap.insert(row.table(), row.row(), row.state())));
        });
        pending.clear();
    }

    public void finish() {
        flush();
        heap.finish();
    }

    private byte[][] withoutKey(byte[][] cells) {
        return Arrays.copyOfRange(cells, keyColumns, cells.length);
    }
}
