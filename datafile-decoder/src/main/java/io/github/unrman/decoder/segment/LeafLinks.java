package io.github.unrman.decoder.segment;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSearch;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The links of every leaf block of an index segment, current or stale, gathered in one pass in storage order. */
final class LeafLinks {
    private static final long SPLIT_BYTES = 64 << 20;

    /** Each holds a leaf's address in its high half, so that both sort alike. */
    private final long[] next;

    private final long[] previous;
    private final BlockSet newer = new BlockSet();
    private final Set<Integer> idleFirsts = new HashSet<>();

    LeafLinks(BlockSource blocks, SegmentRef segment, List<BlockRange> ranges, int threads) {
        List<Gatherer> parts = OrderedWork.map(blocks.splits(ranges, SPLIT_BYTES), threads, split -> {
            Gatherer gatherer = new Gatherer(segment.dataObjectId());
            blocks.scan(split, gatherer);
            return gatherer;
        });
        next = parts.stream().flatMapToLong(part -> part.next.build()).sorted().toArray();
        previous = parts.stream()
                .flatMapToLong(part -> part.previous.build())
                .sorted()
                .toArray();
        parts.forEach(part -> newer.addAll(part.newer));
        parts.forEach(part -> idleFirsts.addAll(part.idleFirsts));
    }

    /** A leaf's index, or -1 if no intact leaf is there. */
    int find(int rdba) {
        int found = Arrays.binarySearch(next, (long) rdba << 32);
        int index = found < 0 ? -found - 1 : found;
        return index < next.length && rdba(index) == rdba ? index : -1;
    }

    int rdba(int index) {
        return (int) (next[index] >> 32);
    }

    int next(int index) {
        return (int) next[index];
    }

    int previous(int index) {
        return (int) previous[index];
    }

    /** The address of the one leaf that names none before it. */
    int first() {
        int[] firsts = IntStream.range(0, next.length)
                .filter(index -> previous(index) == 0)
                .toArray();
        if (firsts.length > 1) {
            firsts = Arrays.stream(firsts).filter(index -> !isUnlinked(index)).toArray();
        }
        if (firsts.length != 1) {
            throw Refusal.of(
                    Reason.UNREACHABLE_MOMENT,
                    "the start of its index changed after the backup began, and " + firsts.length
                            + " of its leaves could be the first",
                    Remedy.ADD_LATER_BACKUP);
        }
        return rdba(firsts[0]);
    }

    /**
     * A first leaf that was unlinked keeps its own links until it is used again. One with entries that redo has changed
     * does not count as such, since its neighbour's link may have been misread then.
     */
    private boolean isUnlinked(int index) {
        int after = find(next(index));
        return idleFirsts.contains(rdba(index)) && after >= 0 && previous(after) != rdba(index);
    }

    /** Whether any leaf changed after its file's checkpoint, so that links may be of different moments. */
    boolean inFlux() {
        return !newer.isEmpty();
    }

    /** The leaves by the address of the one before them, where only one leaf names it. */
    Map<Integer, Integer> successors() {
        Map<Integer, Integer> successors = new HashMap<>();
        for (int index = 0; index < previous.length; index++) {
            successors.merge(previous(index), index, (first, second) -> -1);
        }
        return successors;
    }

    /** A leaf that it passes over matters only if the chain leads to it, and then the chain breaks. */
    private static final class Gatherer implements BlockSearch {
        final LongStream.Builder next = LongStream.builder();
        final LongStream.Builder previous = LongStream.builder();
        final BlockSet newer = new BlockSet();
        final Set<Integer> idleFirsts = new HashSet<>();
        private final int dataObjectId;

        Gatherer(int dataObjectId) {
            this.dataObjectId = dataObjectId;
        }

        @Override
        public void look(Datafile file, long number, Block block) {
            if (!TransactionHeader.isOf(TransactionHeader.INDEX, dataObjectId, block)) {
                return;
            }
            IndexBlock leaf = IndexBlock.read(block);
            if (leaf.level() == 0) {
                long key = (long) file.header().rdba(number) << 32;
                next.add(key | Integer.toUnsignedLong(leaf.nextLeaf()));
                previous.add(key | Integer.toUnsignedLong(leaf.previousLeaf()));
                // A block that redo has changed is only as large as its entries.
                boolean untouched = block.size() == file.header().blockSize();
                if (leaf.previousLeaf() == 0 && (untouched || leaf.entryCount() == 0)) {
                    idleFirsts.add(file.header().rdba(number));
                }
            }
            if (CacheHeader.scn(block) > file.header().checkpoint().scn()) {
                newer.add(file.number(), number);
            }
        }
    }
}
