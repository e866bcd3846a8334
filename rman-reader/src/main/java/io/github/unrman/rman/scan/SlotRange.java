package io.github.unrman.rman.scan;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.rman.envelope.set.StoredLane;
import io.github.unrman.rman.index.Runs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Slots to read for some wanted blocks. If it is exact, each slot holds the next of them. If not, the slots are
 * searched for those between the first block and the last.
 */
record SlotRange(WantedBlocks request, long firstSlot, long lastSlot, long firstBlock, long lastBlock, boolean exact)
        implements Comparable<SlotRange> {
    /** The ranges of one piece that begin between two slots, in storage order. */
    static List<SlotRange> between(List<WantedBlocks> requests, long firstSlot, long lastSlot, StoredLanes parts) {
        List<SlotRange> items = new ArrayList<>();
        for (WantedBlocks request : requests) {
            StoredLane part = parts.part(request.part());
            Runs runs = part.runs();
            long lowest = Integer.toUnsignedLong(request.blocks().first()) - part.base();
            long highest = Integer.toUnsignedLong(request.blocks().last()) - part.base();
            for (int run = Math.max(runs.reachingSlot(firstSlot), runs.reachingBlock(lowest));
                    run < runs.size() && runs.firstSlot(run) <= lastSlot && runs.firstBlock(run) <= highest;
                    run++) {
                long first = part.base() + runs.firstBlock(run);
                long last = part.base() + runs.lastBlock(run);
                if (runs.isExact(run)) {
                    long shift = runs.firstSlot(run) - first;
                    addExact(
                            items,
                            request,
                            Math.max(first, firstSlot - shift),
                            Math.min(last, lastSlot - shift),
                            shift);
                } else if (runs.firstSlot(run) >= firstSlot && request.blocks().intersects(first, last + 1)) {
                    items.add(new SlotRange(request, runs.firstSlot(run), runs.lastSlot(run), first, last, false));
                }
            }
        }
        Collections.sort(items);
        return items;
    }

    long count() {
        return exact ? lastBlock - firstBlock + 1 : request.blocks().rangeCardinality(firstBlock, lastBlock + 1);
    }

    @Override
    public int compareTo(SlotRange other) {
        return Long.compare(firstSlot, other.firstSlot);
    }

    private static void addExact(List<SlotRange> items, WantedBlocks request, long first, long last, long shift) {
        for (BlockRange range : Ranges.of(request.file(), request.blocks(), first, last)) {
            long end = range.end() - 1;
            items.add(new SlotRange(request, range.first() + shift, end + shift, range.first(), end, true));
        }
    }
}
