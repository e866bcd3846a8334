package io.github.unrman.testdata.block;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One piece of a row. A null cell is a NULL column. */
public final class RowPiece {
    public static final int KEY = 0x80;
    public static final int MEMBER = 0x40;
    public static final int HEAD = 0x20;
    public static final int DELETED = 0x10;
    public static final int FIRST = 0x08;
    public static final int LAST = 0x04;
    public static final int FROM_PREVIOUS = 0x02;
    public static final int INTO_NEXT = 0x01;
    public static final int WHOLE = HEAD | FIRST | LAST;

    private static final int MOST_COLUMNS = 255;
    private static final int LONGEST_SHORT_CELL = 250;
    private static final int LONG_CELL = 0xFE;
    private static final int NULL_CELL = 0xFF;

    private final byte[][] cells;
    private final int flags;

    public RowPiece(int flags, byte[][] cells) {
        this.flags = flags;
        this.cells = cells;
    }

    /** The row as one piece, without its trailing NULLs. It may be too long or too wide to store so. */
    public static RowPiece whole(byte[][] cells) {
        int stored = cells.length;
        while (stored > 0 && cells[stored - 1] == null) {
            stored--;
        }
        return new RowPiece(WHOLE, stored == cells.length ? cells : Arrays.copyOf(cells, stored));
    }

    public RowPiece with(int more) {
        return new RowPiece(flags | more, cells);
    }

    public RowPiece without(int fewer) {
        return new RowPiece(flags & ~fewer, cells);
    }

    public int flags() {
        return flags;
    }

    public byte[][] cells() {
        return cells;
    }

    public int cellBytes() {
        int bytes = 0;
        for (byte[] cell : cells) {
            bytes += bytesOf(cell);
        }
        return bytes;
    }

    public boolean fits(int mostCellBytes) {
        return cells.length <= MOST_COLUMNS && cellBytes() <= mostCellBytes;
    }

    /** Cuts from the end, as Oracle does, so that the first piece is the short one. */
    public List<RowPiece> cut(int mostCellBytes) {
        List<RowPiece> pieces = new ArrayList<>();
        int column = cells.length - 1;
        int unplaced = -1; // of a split column, the leading bytes that are still to place
        int ending = flags & (LAST | INTO_NEXT);
        do {
            List<byte[]> taken = new ArrayList<>();
            int room = mostCellBytes;
            boolean split = false;
            while (column >= 0 && taken.size() < MOST_COLUMNS && room > 0 && !split) {
                byte[] cell = cells[column];
                int length = unplaced >= 0 ? unplaced : cell == null ? 0 : cell.length;
                int part = Math.min(length, room - (room > LONGEST_SHORT_CELL ? 3 : 1));
                if (part == 0 && length > 0) {
                    break;
                }
                taken.add(cell == null ? null : Arrays.copyOfRange(cell, length - part, length));
                room -= bytesOf(taken.get(taken.size() - 1));
                split = part < length;
                unplaced = split ? length - part : -1;
                column -= split ? 0 : 1;
            }
            Collections.reverse(taken);
            int beginning = column < 0 ? flags & ~(LAST | INTO_NEXT) : split ? FROM_PREVIOUS : 0;
            pieces.add(new RowPiece(beginning | ending, taken.toArray(byte[][]::new)));
            ending = split ? INTO_NEXT : 0;
        } while (column >= 0);
        Collections.reverse(pieces);
        return pieces;
    }

    /** The stored bytes. {@code extras} are what lies between the column count and the columns. */
    public byte[] encode(ByteOrder order, int lock, byte[] extras) {
        ByteBuffer piece = ByteBuffer.allocate(3 + extras.length + cellBytes()).order(order);
        piece.put((byte) flags).put((byte) lock).put((byte) cells.length).put(extras);
        for (byte[] cell : cells) {
            if (cell == null) {
                piece.put((byte) NULL_CELL);
            } else if (cell.length > LONGEST_SHORT_CELL) {
                piece.put((byte) LONG_CELL).putShort((short) cell.length).put(cell);
            } else {
                piece.put((byte) cell.length).put(cell);
            }
        }
        return piece.array();
    }

    private static int bytesOf(byte @Nullable [] cell) {
        return cell == null ? 1 : cell.length + (cell.length > LONGEST_SHORT_CELL ? 3 : 1);
    }
}
