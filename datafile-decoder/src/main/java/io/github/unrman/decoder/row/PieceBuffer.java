package io.github.unrman.decoder.row;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import java.util.Arrays;

/** Builds {@link Pieces} in plain form. */
public final class PieceBuffer {
    /** Above any real block's rows, however well they compress. */
    private static final int MAX_BYTES = 16 << 20;

    private final boolean bigEndian;
    private int[][] tables;
    private byte[] data;
    private int size;

    /** Starts with the given numbers of free slots in each table. */
    public PieceBuffer(boolean bigEndian, int expectedBytes, int... slotCounts) {
        this.bigEndian = bigEndian;
        data = new byte[expectedBytes];
        tables = new int[slotCounts.length][];
        for (int table = 0; table < tables.length; table++) {
            tables[table] = new int[slotCounts[table]];
            Arrays.fill(tables[table], DataHeader.FREE);
        }
    }

    /** Starts with a copy of some pieces, to replace a few. */
    public static PieceBuffer copyOf(Pieces pieces) {
        Block bytes = pieces.bytes();
        PieceBuffer buffer = new PieceBuffer(bytes.bigEndian(), bytes.size());
        buffer.tables = Arrays.stream(pieces.tables()).map(int[]::clone).toArray(int[][]::new);
        buffer.bytes(bytes, 0, bytes.size());
        return buffer;
    }

    /** What follows is the piece of this slot. */
    public void begin(int table, int slot) {
        place(table, slot, size);
    }

    public void free(int table, int slot) {
        place(table, slot, DataHeader.FREE);
    }

    public int size() {
        return size;
    }

    public void u8(int value) {
        reserve(1);
        data[size++] = (byte) value;
    }

    /** Overwrites a byte that was written before. */
    public void setU8(int at, int value) {
        data[at] = (byte) value;
    }

    public void address(long address) {
        for (int shift = 8 * (RowPiece.ADDRESS_SIZE - 1); shift >= 0; shift -= 8) {
            u8((int) (address >>> shift));
        }
    }

    public void bytes(Block from, int at, int length) {
        Expect.that(at >= 0 && length >= 0 && at + length <= from.size(), "a value overruns its block", at);
        reserve(length);
        System.arraycopy(from.data(), from.offset() + at, data, size, length);
        size += length;
    }

    /** Writes a column with its length; a negative length is NULL. */
    public void column(Block from, int at, int length) {
        if (length < 0) {
            u8(RowPiece.NULL);
            return;
        }
        if (length <= RowPiece.MAX_SHORT_LENGTH) {
            u8(length);
        } else {
            u8(RowPiece.LONG_LENGTH);
            u8(bigEndian ? length >>> 8 : length);
            u8(bigEndian ? length : length >>> 8);
        }
        bytes(from, at, length);
    }

    /** The pieces so far. They share this buffer's slots. */
    public Pieces pieces() {
        return new Pieces(new Block(data, 0, size, bigEndian), tables);
    }

    private void place(int table, int slot, int offset) {
        for (int missing = tables.length; missing <= table; missing++) {
            tables = Arrays.copyOf(tables, missing + 1);
            tables[missing] = new int[0];
        }
        int count = tables[table].length;
        if (slot >= count) {
            tables[table] = Arrays.copyOf(tables[table], slot + 1);
            Arrays.fill(tables[table], count, slot, DataHeader.FREE);
        }
        tables[table][slot] = offset;
    }

    private void reserve(int length) {
        if (size + length > data.length) {
            Expect.that(size + length <= MAX_BYTES, "its rows expand past the limit", MAX_BYTES);
            data = Arrays.copyOf(data, Math.max(size + length, 2 * data.length));
        }
    }
}
