package io.github.unrman.decoder.row;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.data.TransactionHeader;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Gives a block's deleted pieces in place of its live ones. Compaction leaves only two bytes of some; those are lost. */
public final class DeletedRows {
    private DeletedRows() {}

    public static Pieces revive(Pieces pieces) {
        PieceRoom room = new PieceRoom(pieces);
        PieceBuffer revived = PieceBuffer.copyOf(pieces);
        for (int table = 0; table < pieces.tables().length; table++) {
            for (int slot = 0; slot < pieces.slots(table).length; slot++) {
                int piece = pieces.offset(table, slot);
                int flag = piece == DataHeader.FREE ? 0 : pieces.bytes().u8(piece);
                boolean deleted = (flag & RowPiece.DELETED) != 0;
                if (deleted && PieceLayout.isWhole(pieces.bytes(), piece, room.limitOf(piece))) {
                    revived.setU8(piece, flag & ~RowPiece.DELETED);
                } else if (deleted || (flag & RowPiece.CLUSTER_KEY) == 0) {
                    revived.free(table, slot);
                }
            }
        }
        return revived.pieces();
    }

    /** Counts the pieces whose deletion is not known to have committed by the moment. */
    public static int countInDoubt(SettledBlock block, int table) {
        return (int) inDoubt(block, table).count();
    }

    /** Counts those of them that are lost. */
    public static int countLostInDoubt(SettledBlock block, int table) {
        Pieces pieces = block.pieces();
        PieceRoom room = new PieceRoom(pieces);
        return (int) inDoubt(block, table)
                .filter(piece -> !PieceLayout.isWhole(pieces.bytes(), piece, room.limitOf(piece)))
                .count();
    }

    /** Whether a block may hold any. */
    public static boolean anyIn(Block block) {
        try {
            return TransactionHeader.is(TransactionHeader.TABLE, block)
                    && Arrays.stream(DataHeader.read(block).pieceOffsets())
                            .flatMapToInt(Arrays::stream)
                            .anyMatch(piece -> piece != DataHeader.FREE && (block.u8(piece) & RowPiece.DELETED) != 0);
        } catch (MalformedBlock e) {
            return false;
        }
    }

    private static IntStream inDoubt(SettledBlock block, int table) {
        Pieces pieces = block.pieces();
        return Arrays.stream(pieces.slots(table))
                .filter(piece -> piece != DataHeader.FREE
                        && (pieces.bytes().u8(piece) & RowPiece.DELETED) != 0
                        && (block.doubts(piece) & Cells.LOCKED) != 0);
    }
}
