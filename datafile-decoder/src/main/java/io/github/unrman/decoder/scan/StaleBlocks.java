package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.segment.ClaimedRange;
import io.github.unrman.decoder.segment.SegmentMap;

/**
 * Tells the blocks that may hold rows from before they were formatted. Blocks reach the disk in any order, so metadata
 * that changed during the backup can claim a block whose copy is what lay there earlier.
 */
final class StaleBlocks {
    private StaleBlocks() {}

    static boolean mayBe(SegmentMap map, ClaimedRange claim, long number, Block block, Pieces pieces) {
        long checkpoint = claim.file().header().checkpoint().scn();
        if (claim.scn() <= checkpoint || !TransactionHeader.is(TransactionHeader.TABLE, block) || !hasRows(pieces)) {
            return false;
        }
        boolean mayBeLeftOver = CacheHeader.scn(block) <= checkpoint
                && map.maybeNew().contains(claim.file().number(), number);
        return mayBeLeftOver || TransactionHeader.showsOnlyALoad(block);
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
}
