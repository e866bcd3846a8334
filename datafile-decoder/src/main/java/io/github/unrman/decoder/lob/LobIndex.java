package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.lob.LobId;
import io.github.unrman.block.lob.LobIndexEntry;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.segment.IndexMapper;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The leaves of a LOB index in key order, each with its first id. It is made from their links, with no use of branch keys. */
final class LobIndex {
    private final SegmentRef segment;
    private final List<LobId> firstIds = new ArrayList<>();
    private final List<Integer> leaves = new ArrayList<>();
    private @Nullable String breach;
    private long newestScn;

    LobIndex(SegmentSource source, SegmentRef segment) {
        this.segment = segment;
        try {
            Set<Integer> seen = new HashSet<>();
            for (int rdba = IndexMapper.firstLeaf(source, segment, this::note), previous = 0; rdba != 0; ) {
                int leaf = rdba;
                int before = previous;
                IntPredicate fits =
                        link -> IndexMapper.linksBack(source, link, before, seen::contains) && seen.add(leaf);
                rdba = segment.tablespace()
                        .parse(source.blocks(), leaf, "a leaf of its LOB index", block -> add(block, leaf, fits));
                previous = leaf;
            }
        } catch (Refusal e) {
            e.throwUnless(Refusal.Kind.INPUT);
            breach = e.problem();
        }
    }

    Tablespace tablespace() {
        return segment.tablespace();
    }

    /** The place of the first leaf that may have entries of a LOB. */
    int search(LobId id) {
        int low = 0;
        for (int high = firstIds.size(); high - low > 1; ) {
            int middle = (low + high) >>> 1;
            if (firstIds.get(middle).compareTo(id) < 0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /**
     * The address of the leaf at a place, or 0 past the last.
     *
     * @throws LostRow if the chain of leaves breaks there
     */
    int leaf(int place, LobBlocks blocks) {
        if (place >= leaves.size() && breach != null) {
            throw new LostRow(breach, blocks.isNewer(tablespace(), newestScn));
        }
        return place < leaves.size() ? leaves.get(place) : 0;
    }

    private void note(Block block) {
        newestScn = Math.max(newestScn, CacheHeader.scn(block));
    }

    private int add(Block block, int rdba, IntPredicate linksBack) {
        note(block);
        Expect.that(
                TransactionHeader.isOf(TransactionHeader.INDEX, segment.dataObjectId(), block),
                "it is not of this index",
                CacheHeader.type(block));
        IndexBlock leaf = IndexBlock.read(block);
        Expect.that(
                LobIndexEntry.isLobIndex(leaf) && linksBack.test(leaf.previousLeaf()),
                "it does not follow the leaf before it",
                leaf.previousLeaf());
        LobId first = null;
        for (int i = leaf.entryCount() - 1; i >= 0; i--) {
            LobIndexEntry entry = LobIndexEntry.read(leaf, i);
            first = entry == null ? first : entry.id();
        }
        if (first != null || leaves.isEmpty()) {
            firstIds.add(first == null ? new LobId(0, 0) : first);
            leaves.add(rdba);
        }
        return leaf.nextLeaf();
    }
}
