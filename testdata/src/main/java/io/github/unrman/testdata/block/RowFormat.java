package io.github.unrman.testdata.block;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/**
 * How the pieces of one segment lay out their optional fields.
 *
 * @param rowScnBytes 6 or 8 with ROWDEPENDENCIES, otherwise 0
 * @param rowScnFirst whether the row SCN precedes the row addresses
 * @param everyPieceIsMember whether, in a cluster, pieces without the row's first column have the member flag too
 */
public record RowFormat(BlockFormat block, int rowScnBytes, boolean rowScnFirst, boolean everyPieceIsMember) {
    /** The most that a piece takes beside its columns. */
    public static final int MOST_OVERHEAD = 3 + 2 * RowAddress.BYTES + 8 + 1;

    /** Older than any block, so that a row's bytes do not depend on when it is written. */
    private static final long ROW_SCN = 9_731;

    /** Each of {@code head}, {@code next} and {@code keySlot} is stored only if the piece's flags call for it. */
    public byte[] encode(RowPiece piece, int lock, long head, long next, int keySlot) {
        int flags = piece.flags();
        boolean member = (flags & RowPiece.MEMBER) != 0;
        ByteArrayOutputStream extras = new ByteArrayOutputStream(MOST_OVERHEAD);
        if (rowScnFirst) {
            putRowScn(extras);
        }
        if (member) {
            extras.write(keySlot);
        }
        if ((flags & (RowPiece.FIRST | RowPiece.HEAD)) == RowPiece.FIRST) {
            extras.writeBytes(RowAddress.bytes(head));
        }
        if ((flags & RowPiece.LAST) == 0) {
            extras.writeBytes(RowAddress.bytes(next));
        }

        if (!rowScnFirst) {
            putRowScn(extras);
        }
        return piece.encode(block.order(), lock, extras.toByteArray());
    }

    /** The piece as a cluster stores it. */
    public RowPiece inCluster(RowPiece piece) {
        return everyPieceIsMember || (piece.flags() & RowPiece.FIRST) != 0 ? piece.with(RowPiece.MEMBER) : piece;
    }

    /** A cluster key at {@code address} with this many members in its block. It links only to itself. */
    public byte[] encodeKey(byte[][] key, int members, long address) {
        ByteBuffer extras = ByteBuffer.allocate(4 + 2 * RowAddress.BYTES).order(block.order());
        extras.putShort((short) members).putShort((short) members);
        extras.put(RowAddress.bytes(address)).put(RowAddress.bytes(address));
        return RowPiece.whole(key).with(RowPiece.KEY).encode(block.order(), 0, extras.array());
    }

    public int blockFlags() {
        return rowScnBytes == 0 ? 0 : DataBlock.ROW_DEPENDENCIES;
    }

    private void putRowScn(ByteArrayOutputStream extras) {
        if (rowScnBytes > 0) {
            ByteBuffer scn = ByteBuffer.allocate(8).order(block.order());
            block.putScn(scn, 0, ROW_SCN);
            extras.write(scn.array(), 0, rowScnBytes);
        }
    }
}
