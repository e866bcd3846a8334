package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.Sector;
import io.github.unrman.model.ByteWords;

/**
 * A row, or a part of one: flag, lock, column count, its key's slot if it is in a cluster, the head's address if it has
 * migrated, the next piece's address unless it is the last, then the columns. Source: Oracle Database Concepts, "Row
 * Format".
 */
public final class RowPiece {
    public static final int CLUSTER_KEY = 0x80;
    public static final int CLUSTER_MEMBER = 0x40;
    public static final int HEAD = 0x20;
    public static final int DELETED = 0x10;
    public static final int FIRST = 0x08;
    public static final int LAST = 0x04;
    public static final int CONTINUES_PREVIOUS = 0x02;
    public static final int CONTINUES_IN_NEXT = 0x01;
    public static final int WHOLE_ROW = HEAD | FIRST | LAST;

    public static final int LOCK = 1;
    public static final int COLUMN_COUNT = 2;
    public static final int KEY_SLOT = 3;
    public static final int HEADER_SIZE = 3;
    public static final int ADDRESS_SIZE = 6;
    public static final int MAX_COLUMNS = 255;

    public static final int MAX_SHORT_LENGTH = 250;
    public static final int LONG_LENGTH = 0xFE;
    public static final int NULL = 0xFF;

    /** Two row counts and two addresses. */
    private static final int KEY_LINKS_SIZE = 16;

    private RowPiece() {}

    public static boolean hasHeadAddress(int flag) {
        return (flag & (FIRST | HEAD)) == FIRST;
    }

    public static boolean hasNextAddress(int flag) {
        return (flag & LAST) == 0;
    }

    /** The size of the head and next addresses together. */
    public static int addressesSize(int flag) {
        return (hasHeadAddress(flag) ? ADDRESS_SIZE : 0) + (hasNextAddress(flag) ? ADDRESS_SIZE : 0);
    }

    /** The size of a cluster key's links, or of a member's key slot. */
    public static int clusterFieldsSize(int flag) {
        return (flag & CLUSTER_KEY) != 0 ? KEY_LINKS_SIZE : (flag & CLUSTER_MEMBER) != 0 ? 1 : 0;
    }

    /** Where the head's address is, or else the next piece's, from the start of the piece. */
    public static int addressesOffset(int flag) {
        return HEADER_SIZE + clusterFieldsSize(flag);
    }

    /** Where the columns start, from the start of the piece. */
    public static int columnsOffset(int flag) {
        return addressesOffset(flag) + addressesSize(flag);
    }

    /** Of a migrated row's first piece: the head that it belongs to. */
    public static long headAddress(Block block, int piece) {
        return address(block, piece + addressesOffset(block.u8(piece)));
    }

    /** Of a piece that is not its row's last. */
    public static long nextAddress(Block block, int piece) {
        return address(block, piece + columnsOffset(block.u8(piece)) - ADDRESS_SIZE);
    }

    /** A row address as {@link RowId} packs it. It is big-endian on every platform. */
    public static long address(Block block, int at) {
        long address = 0;
        for (int i = 0; i < ADDRESS_SIZE; i++) {
            address = address << 8 | block.u8(at + i);
        }
        return address;
    }

    /** The length of the column that starts here, or -1 for NULL. */
    public static int valueLength(Block block, int column) {
        int first = block.u8(column);
        if (first <= MAX_SHORT_LENGTH) {
            return first;
        }
        Expect.that(first >= LONG_LENGTH, "a column has an unknown length byte", first);
        return first == NULL ? -1 : block.u16(column + 1);
    }

    public static int valueStart(Block block, int column) {
        return column + (block.u8(column) == LONG_LENGTH ? 3 : 1);
    }

    /** Refuses a live piece whose flag contradicts itself, or that is all zeros. */
    public static void requirePossible(Block block, int piece) {
        int flag = block.u8(piece);
        Expect.that(
                (flag & (FIRST | CONTINUES_PREVIOUS)) != (FIRST | CONTINUES_PREVIOUS)
                        && (flag & (LAST | CONTINUES_IN_NEXT)) != (LAST | CONTINUES_IN_NEXT)
                        && (flag != 0 || block.u8(piece + COLUMN_COUNT) != 0 || nextAddress(block, piece) != 0),
                "a row has an impossible flag",
                flag);
    }

    /** Where the given number of columns end. Every stored value passes through this loop. */
    public static int skipColumns(Block block, int first, int count) {
        byte[] data = block.data();
        int end = block.offset() + block.size();
        int at = block.offset() + first;
        int left = count;
        while (left > 0 && at < end) {
            int length = data[at] & 0xFF;
            if (length > 0 && length <= MAX_SHORT_LENGTH) {
                at += 1 + length;
                left--;
            } else if (length == NULL) {
                int nulls = Math.min(left, nullsAt(data, at));
                at += nulls;
                left -= nulls;
            } else {
                at += rareSize(block, at - block.offset());
                left--;
            }
        }
        Expect.that(left == 0 && at <= end, "a row runs past the end of the block", first);
        return at - block.offset();
    }

    /** Counts NULL bytes from the one here, up to 32 and with no branch on their number. They may pass the row's end. */
    public static int nullsAt(byte[] data, int at) {
        if (at > data.length - 4 * Long.BYTES) {
            return 1;
        }
        int low = nullsInTwoWords(data, at);
        return low + (nullsInTwoWords(data, at + 2 * Long.BYTES) & -(low >>> 4));
    }

    private static int nullsInTwoWords(byte[] data, int at) {
        int first = Long.numberOfTrailingZeros(~ByteWords.get(data, at));
        int second = Long.numberOfTrailingZeros(~ByteWords.get(data, at + Long.BYTES));
        return (first + (second & -(first >>> 6))) >>> 3;
    }

    private static int rareSize(Block block, int column) {
        int first = block.u8(column);
        Expect.that(first != 0 || !Sector.isZeroed(block, column), "a row runs into zeros", column);
        return valueStart(block, column) - column + valueLength(block, column);
    }

    /** Where the piece that starts here ends. */
    public static int end(Block block, int piece) {
        return skipColumns(block, piece + columnsOffset(block.u8(piece)), block.u8(piece + COLUMN_COUNT));
    }
}
