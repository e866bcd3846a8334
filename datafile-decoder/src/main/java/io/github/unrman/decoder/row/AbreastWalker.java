package io.github.unrman.decoder.row;

import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.RowId;
import java.util.Arrays;

/**
 * Walks a block's rows side by side, a column at a time, so that no step waits for the length byte of the one before.
 * It takes only whole rows of a few short values, and leaves all else, faults included, to {@link RowWalker}.
 */
final class AbreastWalker {
    /** Wider rows are mostly NULLs, whose runs are quicker to skip along the row. */
    private static final int MOST_COLUMNS = 48;

    /** With fewer, starting each column's loop costs more than it saves. */
    private static final int FEWEST_ROWS = 12;

    private final Cells cells;
    private final int mostStored;
    private final int[] cursors;
    private final int[] counts;
    private boolean metLongValue;
    private int nextSlot;
    private int widest;

    /** Takes no row that stores more columns than this. */
    AbreastWalker(Cells cells, int mostStored) {
        this.cells = cells;
        this.mostStored = Math.min(mostStored, MOST_COLUMNS);
        cursors = new int[cells.capacity()];
        counts = new int[cells.capacity()];
    }

    /** The most columns that a row of the last walk stored. */
    int widest() {
        return widest;
    }

    /** Adds rows of the block that was copied to {@code base}, and tells the first slot that it left. */
    int walk(RowOrigin origin, int base, int[] slots, int firstSlot) {
        int rows = metLongValue ? 0 : startRows(origin, base, slots, firstSlot);
        if (rows < FEWEST_ROWS) {
            widest = 0;
            return firstSlot;
        }
        long[][] columns = cells.columns();
        int width = Math.min(widest, columns.length);
        int first = cells.rows();
        int faults = 0;
        for (int position = 0; position < width; position++) {
            faults |= step(cells.data(), position, rows, columns[position], first);
        }
        if (faults < 0
                || furthestEnd(rows, width)
                        > base + origin.block().pieces().bytes().size()) {
            metLongValue = faults < 0;
            for (int position = 0; position < width; position++) {
                Arrays.fill(columns[position], first, first + rows, Span.NULL);
            }
            widest = 0;
            return firstSlot;
        }
        cells.widen(width);
        cells.endRows(rows, origin.dataObjectId());
        return nextSlot;
    }

    private int startRows(RowOrigin origin, int base, int[] slots, int firstSlot) {
        byte[] data = cells.data();
        long[] addresses = cells.addresses();
        int first = cells.rows();
        int end = Math.min(slots.length, firstSlot + cells.capacity() - first);
        int rows = 0;
        int most = 0;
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
            addresses[first + rows] = RowId.address(origin.rdba(), slot);
            counts[rows] = stored;
            cursors[rows++] = piece + RowPiece.HEADER_SIZE;
        }
        nextSlot = slot;
        widest = most;
        return rows;
    }

    /** Negative if a length byte is not that of a short value or NULL. A column that is not stored passes for NULL. */
    private int step(byte[] data, int position, int rows, long[] spans, int first) {
        int faults = 0;
        for (int row = 0; row < rows; row++) {
            int at = cursors[row];
            int stored = data[at++] & 0xFF;
            int absent = ((RowPiece.NULL - 1 - stored) | (counts[row] - 1 - position)) >> 31;
            int length = stored & ~absent;
            faults |= RowPiece.MAX_SHORT_LENGTH - length;
            spans[first + row] = Span.of(at, length) | absent;
            cursors[row] = at + length;
        }
        return faults;
    }

    /** Each column that a row does not store has moved its cursor by one. */
    private int furthestEnd(int rows, int width) {
        int furthest = 0;
        for (int row = 0; row < rows; row++) {
            furthest = Math.max(furthest, cursors[row] - Math.max(0, width - counts[row]));
        }
        return furthest;
    }
}
