package io.github.unrman.testdata.history.change;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.RowFormat;
import io.github.unrman.testdata.block.RowPiece;
import java.nio.ByteBuffer;

/** A stored row piece. A cluster key has the addresses of its neighbours as {@code head} and {@code next}. */
public record Piece(int flags, int lock, int keySlot, long head, long next, byte[][] cells) {
    /** Oracle keeps room for every row to become a forwarding address. */
    private static final int LEAST_BYTES = 9;

    private static final int KEY_EXTRAS = 16;
    private static final int LONG_CELL = 0xFE;
    private static final int NULL_CELL = 0xFF;

    public static Piece of(RowPiece content, int keySlot, long head, long next) {
        return new Piece(content.flags(), 0, keySlot, head, next, content.cells());
    }

    /** What a piece of this length takes from its block's free space. */
    public static int charge(int length) {
        return Math.max(length, LEAST_BYTES);
    }

    public static Piece read(Bytes bytes, int start, RowFormat format) {
        int flags = bytes.u8(start);
        int at = start + 3;
        int keySlot = 0;
        long head = 0;
        long next = 0;
        if ((flags & RowPiece.MEMBER) != 0) {
            keySlot = bytes.u8(at++);
        }
        boolean key = (flags & RowPiece.KEY) != 0;
        at += key ? KEY_EXTRAS - 2 * RowAddress.BYTES : 0;
        if (key || hasHead(flags)) {
            head = address(bytes, at);
            at += RowAddress.BYTES;
        }
        if (key || (flags & RowPiece.LAST) == 0) {
            next = address(bytes, at);
        }
        byte[][] cells = readCells(bytes, start + cellsOffset(flags), bytes.u8(start + 2));
        return new Piece(flags, bytes.u8(start + 1), keySlot, head, next, cells);
    }

    static byte[][] readCells(Bytes bytes, int start, int count) {
        byte[][] cells = new byte[count][];
        int at = start;
        for (int i = 0; i < count; i++) {
            int end = cellEnd(bytes, at);
            int value = at + (bytes.u8(at) == LONG_CELL ? 3 : 1);
            cells[i] = bytes.u8(at) == NULL_CELL ? null : bytes.range(value, end - value);
            at = end;
        }
        return cells;
    }

    static int lengthAt(Bytes bytes, int start) {
        int at = start + cellsOffset(bytes.u8(start));
        for (int left = bytes.u8(start + 2); left > 0; left--) {
            at = cellEnd(bytes, at);
        }
        return at - start;
    }

    public boolean is(int flag) {
        return (flags & flag) != 0;
    }

    public int length() {
        return cellsOffset(flags) + new RowPiece(flags, cells).cellBytes();
    }

    public Piece lockedBy(int itl) {
        return new Piece(flags, itl, keySlot, head, next, cells);
    }

    public Piece leadingTo(long address) {
        return new Piece(flags, lock, keySlot, head, address, cells);
    }

    public Piece holding(byte[][] values) {
        return new Piece(flags, lock, keySlot, head, next, values);
    }

    byte[] encode(RowFormat format) {
        byte[] bytes = is(RowPiece.KEY)
                ? format.encodeKey(cells, 0, head)
                : format.encode(new RowPiece(flags, cells), lock, head, next, keySlot);
        bytes[1] = (byte) lock;
        return bytes;
    }

    private static boolean hasHead(int flags) {
        return (flags & (RowPiece.FIRST | RowPiece.HEAD)) == RowPiece.FIRST;
    }

    private static int cellsOffset(int flags) {
        return 3
                + ((flags & RowPiece.KEY) != 0 ? KEY_EXTRAS : 0)
                + ((flags & RowPiece.MEMBER) != 0 ? 1 : 0)
                + (hasHead(flags) ? RowAddress.BYTES : 0)
                + ((flags & RowPiece.LAST) == 0 ? RowAddress.BYTES : 0);
    }

    private static int cellEnd(Bytes bytes, int at) {
        int first = bytes.u8(at);
        return at + (first == NULL_CELL ? 1 : first == LONG_CELL ? 3 + bytes.u16(at + 1) : 1 + first);
    }

    private static long address(Bytes bytes, int at) {
        ByteBuffer bigEndian = ByteBuffer.wrap(bytes.array());
        return RowAddress.of(bigEndian.getInt(at), bigEndian.getChar(at + Integer.BYTES));
    }
}
