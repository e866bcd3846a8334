package io.github.unrman.decoder.row;

import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.RowId;
import java.util.Arrays;

/**
 * Walks a block's rows side by side, a column at a time, so that no step waits for the length byte of the one before.
 * It takes only whole rows of a few short values, and leaves all else, faults included, to {@link RowWalker}. What it
 * finds lies beyond the batch's rows until it is accepted, so that the block's check can use the same walk.
 */
final class AbreastWalker {
    /** Wider rows are mostly NULLs, whose runs are quicker to skip along the row. */
    private static final int MOST_COLUMNS = 48;

    /** With fewer, starting each column's loop costs more than it saves. */
    private static final int FEWEST_ROWS = 12;

    /** By length byte: the length of the value's span. */
    private static final long[] LENGTHS = new long[256];
    /** By length byte: how far it is to the next one, or 0 unless the value is short or NULL. */
    private static final int[] STRIDES = new int[256];

    static {
        for (int length = 1; length <= RowPiece.MAX_SHORT_LENGTH; length++) {
            LENGTHS[length] = length;
            STRIDES[length] = 1 + length;
        }
        LENGTHS[RowPiece.NULL] = Span.NULL;
        STRIDES[RowPiece.NULL] = 1;
    }

    private final Cells cells;
    private final int mostStored;
    // By found row.
    private final int[] cursors;
    private final int[] counts;
    private final int[] rowSlots;

    private int[] ends = new int[0];
    private boolean metOtherValue;
    private int found;
    private int nextSlot;
    private int widest;
    private int narrowest;

    /** Takes no row that stores more columns than this. */
    AbreastWalker(Cells cells, int mostStored) {
        this.cells = cells;
        this.mostStored = Math.min(mostStored, MOST_COLUMNS);
        cursors = new int[cells.capacity()];
        counts = new int[cells.capacity()];
        rowSlots = new int[cells.capacity()];
    }

    /** The most columns that a found row stores. */
    int widest() {
        return widest;
    }

    /** The first slot that the last search left. */
    int nextSlot() {
        return nextSlot;
    }

    /** By slot, where in the block each found row ends. */
    int[] ends() {
        return ends;
    }

    /** Finds the cells of rows of the block that was copied to {@code base}. They must be accepted or dropped next. */
    void find(int base, int size, int[] slots, int firstSlot) {
        found = metOtherValue ? 0 : startRows(base, slots, firstSlot);
        if (found < FEWEST_ROWS) {
            found = 0;
            widest = 0;
        }
        int faults = 0;
        for (int position = 0; position < widest; position++) {
            faults |= step(cells.data(), position, cells.columnOrDiscarded(position), cells.rows());
        }
        metOtherValue |= faults < 0;
        if (found == 0 || faults < 0 || noteEnds(base, slots.length) > size) {
            drop();
            nextSlot = firstSlot;
        }
    }

    void accept(RowOrigin origin) {
        long[] addresses = cells.addresses();
        int first = cells.rows();
        long firstAddress = RowId.address(origin.rdba(), 0);
        for (int row = 0; row < found; row++) {
            addresses[first + row] = firstAddress + rowSlots[row];
        }
        cells.widen(Math.min(widest, cells.columns().length));
        cells.endRows(found, origin.dataObjectId());
        found = 0;
        widest = 0;
    }

    void drop() {
        for (int position = 0; position < widest; position++) {
            Arrays.fill(cells.columnOrDiscarded(position), cells.rows(), cells.rows() + found, Span.NULL);
        }
        found = 0;
        widest = 0;
    }

    private int startRows(int base, int[] slots, int firstSlot) {
        byte[] data = cells.data();
        int end = Math.min(slots.length, firstSlot + cells.capacity() - cells.rows());
        int rows = 0;
        int most = 0;
        int fewest = mostStored;
        int slot = firstSlot;
        for (; slot < end; slot++) {
            int piece = base + slots[slot];
            if (slots[slot] == DataHeader.FREE || (data[piece] & RowPiece.DELETED) != 0) {
                continue;
            }
            int stored = data[piece + RowPiece.COLUMN_COUNT] & 0xFF;
            if (data[piece] != RowPiece.WHOLE_ROW || stored > mostStored) {
                break;
            }
            most = Math.max(most, stored);
            fewest = Math.min(fewest, stored);
            rowSlots[rows] = slot;
            counts[rows] = stored;
            cursors[rows++] = piece + RowPiece.HEADER_SIZE;
        }
        nextSlot = slot;
        widest = most;
        narrowest = fewest;
        return rows;
    }

    /** Negative if a length byte is not that of a short value or NULL. A column that is not stored passes for NULL. */
    private int step(byte[] data, int position, long[] spans, int first) {
        int[] cursors = this.cursors;
        boolean ragged = position >= narrowest;
        int faults = 0;
        for (int row = 0, rows = found; row < rows; row++) {
            int at = cursors[row];
            int stored = (ragged ? data[at] | (counts[row] - 1 - position) >> 31 : data[at]) & 0xFF;
            faults |= STRIDES[stored] - 1;
            spans[first + row] = Span.of(at + 1, 0) | LENGTHS[stored];
            cursors[row] = at + STRIDES[stored];
        }
        return faults;
    }

    /** Tells the furthest. Each column that a row does not store has moved its cursor by one. */
    private int noteEnds(int base, int slots) {
        if (ends.length < slots) {
            ends = new int[2 * slots];
        }
        int furthest = 0;
        for (int row = 0; row < found; row++) {
            int end = cursors[row] - (widest - counts[row]) - base;
            ends[rowSlots[row]] = end;
            furthest = Math.max(furthest, end);
        }
        return furthest;
    }
}
