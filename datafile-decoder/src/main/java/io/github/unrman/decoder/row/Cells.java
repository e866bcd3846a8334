package io.github.unrman.decoder.row;

import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.model.Remedy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A batch of rows as stored: one buffer, and for each wanted column a {@link Span} of it in each row. */
public final class Cells {
    /** A doubt: the row is locked by a transaction not known to have committed by the moment. */
    public static final int LOCKED = 1;
    /** A doubt: a block that holds the row may have changed after the moment. */
    public static final int NEWER = 2;

    /** A doubt: a salvage found the row's block by its object id, and nothing shows that the block is not stale. */
    public static final int UNCLAIMED = 4;

    /** A doubt beside {@link #NEWER}: the block's locks no longer show which of its rows changed. */
    public static final int UNTRACEABLE = 8;

    /** The most bytes that the values of one row may take, so that a few such rows fit a small heap. */
    public static final int MAX_ROW_BYTES = 32 << 20;

    /** Small enough that the bytes are still in the processor's cache when each column is decoded. */
    private static final int TARGET_BYTES = 128 << 10;

    private static final int MOST_ROWS = 1024;
    /** Lets the walker read a whole row's length bytes before it checks that the row ends within its block. */
    private static final int OVERRUN = RowPiece.MAX_COLUMNS * (RowPiece.MAX_SHORT_LENGTH + 1) + ValueDecoder.SLACK;

    /** A value that could not be put together. Its span is NULL. */
    public record Unreadable(
            int position, int row, String reason, @Nullable Remedy remedy) {}

    private final long[][] columns;
    private final long[] discarded;
    private final long[] addresses;
    private final int[] dataObjectIds;
    private final byte[] doubts;
    private final List<Unreadable> unreadable = new ArrayList<>();
    private byte[] data = new byte[OVERRUN];
    private int size;
    private int rows;
    private int widest;

    public Cells(BitSet wanted) {
        int capacity = Math.max(128, Math.min(MOST_ROWS, 65_536 / Math.max(1, wanted.cardinality())));
        discarded = new long[capacity];
        columns = new long[wanted.length()][];
        for (int position = 0; position < columns.length; position++) {
            columns[position] = wanted.get(position) ? new long[capacity] : discarded;
            Arrays.fill(columns[position], Span.NULL);
        }
        addresses = new long[capacity];
        dataObjectIds = new int[capacity];
        doubts = new byte[capacity];
    }

    public byte[] data() {
        return data;
    }

    /** The bytes in use, which is also where the next appended byte goes. */
    public int size() {
        return size;
    }

    public int capacity() {
        return addresses.length;
    }

    /** The rows that are complete, which is also the index of the one being put together. */
    public int rows() {
        return rows;
    }

    /** The spans of a wanted position. */
    public long[] column(int position) {
        return columns[position];
    }

    /** One past the last wanted position at which any row of this batch may have a value. */
    public int widest() {
        return widest;
    }

    public long[] addresses() {
        return addresses;
    }

    public int[] dataObjectIds() {
        return dataObjectIds;
    }

    public int doubts(int row) {
        return doubts[row];
    }

    public List<Unreadable> unreadable() {
        return unreadable;
    }

    /** Whether the row being put together has room for this many more bytes. */
    public boolean hasRoomFor(long bytes) {
        return size + bytes <= MAX_ROW_BYTES + 4L * TARGET_BYTES;
    }

    /** Takes this many more bytes into use, and tells where they start. {@link #data} may be a new array after it. */
    public int allocate(int length) {
        int start = size;
        size += length;
        if (size + OVERRUN > data.length) {
            data = Arrays.copyOf(data, size + size / 2 + OVERRUN);
        }
        return start;
    }

    /** Copies bytes in, and tells where they start. */
    public int append(byte[] bytes, int offset, int length) {
        int start = allocate(length);
        System.arraycopy(bytes, offset, data, start, length);
        return start;
    }

    /** Sets a wanted cell of the row being put together. */
    public void set(int position, long span) {
        columns[position][rows] = span;
        widen(position + 1);
    }

    public void setUnreadable(int position, String reason, @Nullable Remedy remedy) {
        set(position, Span.NULL);
        unreadable.add(new Unreadable(position, rows, reason, remedy));
    }

    /** Adds a doubt to the row being put together. */
    public void doubt(int doubt) {
        doubts[rows] |= (byte) doubt;
    }

    boolean wants(int position) {
        return position < columns.length && columns[position] != discarded;
    }

    /** By position. The columns that are not wanted share one array, which spares the walker a branch. */
    long[][] columns() {
        return columns;
    }

    long[] columnOrDiscarded(int position) {
        return position < columns.length ? columns[position] : discarded;
    }

    /** Gives back the bytes from here on, in which no cell lies. */
    void release(int from) {
        size = from;
    }

    void widen(int width) {
        widest = Math.max(widest, width);
    }

    public void beginRow(int dataObjectId, long address, int doubt) {
        dataObjectIds[rows] = dataObjectId;
        addresses[rows] = address;
        doubts[rows] = (byte) doubt;
    }

    public void endRow() {
        rows++;
    }

    /** Completes so many rows, of which none is in doubt. */
    void endRows(int count, int dataObjectId) {
        Arrays.fill(dataObjectIds, rows, rows + count, dataObjectId);
        Arrays.fill(doubts, rows, rows + count, (byte) 0);
        rows += count;
    }

    void abandonRow() {
        if (rows == capacity()) {
            return;
        }
        for (long[] column : columns) {
            column[rows] = Span.NULL;
        }
        unreadable.removeIf(value -> value.row() == rows);
    }

    public boolean isFull() {
        return rows == addresses.length || size >= TARGET_BYTES;
    }

    public void clear() {
        for (int position = 0; position < widest; position++) {
            Arrays.fill(columns[position], 0, rows, Span.NULL);
        }
        unreadable.clear();
        size = 0;
        rows = 0;
        widest = 0;
    }
}
