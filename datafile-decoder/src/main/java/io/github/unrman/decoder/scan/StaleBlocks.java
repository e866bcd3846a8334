package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.segment.Claim;
import io.github.unrman.decoder.segment.SegmentMap;

/**
 * Tells the blocks that may hold rows from before they were formatted. Blocks reach the disk in any order, so metadata
 * that changed during the backup can claim a block whose copy is what lay there earlier. Only two things leave rows of
 * the same data object.
 */
final class StaleBlocks {
    private StaleBlocks() {}

    static boolean mayBe(SegmentMap map, Claim claim, long number, Block block, Pieces pieces) {
        long checkpoint = claim.file().header().checkpoint().scn();
        if (claim.scn() <= checkpoint || !TransactionHeader.is(TransactionHeader.TABLE, block) || !hasRows(pieces)) {
            return false;
        }
        boolean mayBeOfShrink = CacheHeader.scn(block) <= checkpoint
                && map.maybeNew().contains(claim.file().number(), number);
        return mayBeOfShrink || mayBeOfFailedLoad(block);
    }

    private static boolean hasRows(Pieces pieces) {
        for (int[] slots : pieces.tables()) {
            for (int piece : slots) {
                if (piece != DataHeader.FREE && (pieces.bytes().u8(piece) & RowPiece.DELETED) == 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * A direct load locks no row, and only the mark tells whether it committed, until another transaction uses the
     * block.
     */
    private static boolean mayBeOfFailedLoad(Block block) {
        boolean used = false;
        for (int lock = 1; lock <= TransactionHeader.itlCount(block); lock++) {
            ItlEntry entry = TransactionHeader.itl(block, lock);
            if (entry.isCommitted() || entry.lockCount() > 0) {
                return false;
            }
            used |= !entry.isUnused();
        }
        return used;
    }
}
