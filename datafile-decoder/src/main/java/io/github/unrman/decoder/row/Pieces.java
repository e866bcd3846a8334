package io.github.unrman.decoder.row;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;

/**
 * The row pieces of one block, in the plain form that {@link RowPiece} describes. Whatever else a block may hold
 * (compressed rows, index entries, changes to roll back) is turned into this, so that one walker reads it all.
 *
 * @param bytes the bytes that the pieces may lie in
 * @param tables for each table, where each slot's piece starts, or {@link DataHeader#FREE}
 */
public record Pieces(Block bytes, int[][] tables) {
    private static final int[] NO_SLOTS = {};

    public static Pieces of(DataHeader header) {
        Block block = header.block();
        return new Pieces(block.slice(0, block.size() - CacheHeader.TAIL_SIZE), header.pieceOffsets());
    }

    public int[] slots(int table) {
        return table < tables.length ? tables[table] : NO_SLOTS;
    }

    /** Where a piece starts, or {@link DataHeader#FREE}. */
    public int offset(int table, int slot) {
        int[] slots = slots(table);
        return slot < slots.length ? slots[slot] : DataHeader.FREE;
    }

    public boolean anyLockedBy(int lock) {
        for (int[] slots : tables) {
            for (int piece : slots) {
                if (piece != DataHeader.FREE && bytes.u8(piece + RowPiece.LOCK) == lock) {
                    return true;
                }
            }
        }
        return false;
    }
}
