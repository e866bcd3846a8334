package io.github.unrman.decoder.transaction;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.row.SettledBlock;
import java.util.BitSet;

/** Judges blocks against one moment. It serves one thread. */
public final class Settler {
    private final long moment;

    public Settler(long moment) {
        this.moment = moment;
    }

    public SettledBlock settle(Block block, Pieces pieces) {
        long blockScn = CacheHeader.scn(block);
        BitSet undecided = new BitSet();
        BitSet later = new BitSet();
        for (int lock = 1; lock <= TransactionHeader.itlCount(block); lock++) {
            ItlEntry entry = TransactionHeader.itl(block, lock);
            if (entry.isCommitted()) {
                later.set(lock, blockScn > moment && entry.commitScn(blockScn) > moment);
            } else {
                undecided.set(lock, !entry.isUnused());
            }
        }
        // A newer block whose transactions had all committed by the moment was only cleaned out.
        boolean newer = blockScn > moment && !(undecided.isEmpty() && later.isEmpty());
        return new SettledBlock(pieces, undecided, later, newer, null);
    }
}
