package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.lob.LobId;
import io.github.unrman.block.lob.LobIndexEntry;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.SettledBlock;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The live index entries of one LOB, in order. */
final class IndexEntries {
    private final LobBlocks blocks;
    private final LobIndex index;
    private final LobId id;
    private final BitSet unsettledLocks = new BitSet();
    private int place;
    private @Nullable IndexBlock leaf;
    private int position;
    private int doubts;

    IndexEntries(LobBlocks blocks, LobIndex index, LobId id) {
        this.blocks = blocks;
        this.index = index;
        this.id = id;
        place = index.search(id);
    }

    /** The {@link Cells} doubts of the leaves and entries met so far, deleted entries included. */
    int doubts() {
        return doubts;
    }

    @Nullable
    LobIndexEntry next() {
        for (IndexBlock current = current(); current != null; current = current()) {
            LobIndexEntry entry = LobIndexEntry.read(current, position);
            if (entry != null && entry.id().compareTo(id) > 0) {
                return null;
            }
            position++;
            if (entry != null && entry.id().equals(id)) {
                doubts |= unsettledLocks.get(entry.lock()) ? Cells.LOCKED : 0;
                if (!entry.deleted()) {
                    return entry;
                }
            }
        }
        return null;
    }

    /** The leaf with the next entry, if there is one. */
    private @Nullable IndexBlock current() {
        while (leaf == null || position == leaf.entryCount()) {
            int rdba = index.leaf(place, blocks);
            if (rdba == 0) {
                return null;
            }
            place++;
            leaf = IndexBlock.read(settle(blocks.read(index.tablespace(), rdba)));
            position = skipEarlierIds(leaf);
        }
        return leaf;
    }

    private Block settle(Block block) {
        SettledBlock settled = blocks.settle(index.tablespace(), block);
        unsettledLocks.clear();
        unsettledLocks.or(settled.undecidedLocks());
        unsettledLocks.or(settled.laterLocks());
        if (!settled.isExact() && blocks.isNewer(index.tablespace(), CacheHeader.scn(block))) {
            doubts |= Cells.NEWER;
        }
        return settled.pieces().bytes();
    }

    private int skipEarlierIds(IndexBlock block) {
        int low = 0;
        for (int high = block.entryCount(); low < high; ) {
            int middle = (low + high) >>> 1;
            LobIndexEntry entry = LobIndexEntry.read(block, middle);
            if (entry != null && entry.id().compareTo(id) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
