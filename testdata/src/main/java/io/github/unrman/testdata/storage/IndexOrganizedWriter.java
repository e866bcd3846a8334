package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.IndexBlock;
import io.github.unrman.testdata.block.RowFormat;
import io.github.unrman.testdata.block.RowPiece;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Stores rows, which must come in key order, in the leaves of an index and perhaps an overflow segment. */
public final class IndexOrganizedWriter implements RowSink {
    /**
     * What the entries hold.
     *
     * @param indexColumns how many columns, the key's included, stay in the index
     *
     * @param bareKeys whether the entries of a table that is all key have no row piece
     */
    public record Layout(int keyColumns, int indexColumns, boolean bareKeys, boolean litter) {}

    private static final int OPCODE = 0x90;
    private static final int ROWS_PER_LITTER = 40;

    private final Layout layout;
    private final RowFormat format;
    private final IndexWriter index;
    private final @Nullable HeapWriter overflow;
    private byte @Nullable [][] lastKey;
    private long rows;

    public IndexOrganizedWriter(Segment segment, RowFormat format, Layout layout, @Nullable HeapWriter overflow) {
        this.layout = layout;
        this.format = format;
        this.overflow = overflow;
        index = new IndexWriter(segment, new IndexBlock.Shape(OPCODE, layout.keyColumns(), 0), layout.litter());
    }

    /** Compresses the first of several key columns. */
    public void compressPrefixes() {
        index.compressPrefixes();
    }

    public List<Integer> leaves() {
        return index.leaves();
    }

    @Override
    public void insert(byte[][] original, RowState state, LongConsumer placed) {
        byte[][] cells = state.update() == null ? original : state.update();
        byte[][] keyCells = Arrays.copyOf(cells, layout.keyColumns());
        if (lastKey != null && Arrays.compare(lastKey, keyCells, Arrays::compareUnsigned) >= 0) {
            throw new IllegalArgumentException("row " + rows + " of an index-organized table is not in key order");
        }
        lastKey = keyCells;
        byte[] key = IndexBlock.key(keyCells);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        body.writeBytes(key);
        boolean hasPiece = cells.length > layout.keyColumns() || !layout.bareKeys();
        if (hasPiece) {
            body.writeBytes(piece(cells, state));
        }
        int live = hasPiece ? IndexBlock.HAS_PIECE : 0;
        int deleted = live | IndexBlock.DELETED;
        if (rows++ % ROWS_PER_LITTER == 1 && layout.litter()) {
            index.add(deleted, key, body.toByteArray(), RowState.PLAIN, address -> {});
        }
        index.add(state.deleted() ? deleted : live, key, body.toByteArray(), state, placed);
    }

    @Override
    public void finish() {
        index.finish();
        if (overflow != null) {
            overflow.finish();
        }
    }

    private byte[] piece(byte[][] cells, RowState state) {
        RowPiece kept = RowPiece.whole(Arrays.copyOfRange(cells, layout.keyColumns(), cells.length));
        RowPiece rest = RowPiece.whole(Arrays.copyOfRange(cells, layout.indexColumns(), cells.length));
        if (overflow == null || rest.cells().length == 0) {
            return format.encode(kept, 0, 0, 0, 0);
        }
        RowState restState = new RowState(state.deleted(), false, state.chained(), false, state.lock(), null);
        long next = overflow.insert(0, rest.without(RowPiece.HEAD | RowPiece.FIRST), restState);
        byte[][] head = Arrays.copyOfRange(cells, layout.keyColumns(), layout.indexColumns());
        return format.encode(new RowPiece(RowPiece.HEAD | RowPiece.FIRST, head), 0, 0, next, 0);
    }
}
