package io.github.unrman.rman.scan;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.rman.index.Runs;
import io.github.unrman.rman.envelope.set.Part;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Slots to read for a claim. If it is exact, each holds the next wanted block. If not, they are to be searched for the
 * claim's blocks between the first and the last.
 */
record Item(Claim claim, long firstSlot, long lastSlot, long firstBlock, long lastBlock, boolean exact)
        implements Comparable<Item> {
    /** The items of some claims on one piece that begin between two slots, in storage order. */
    static List<Item> between(List<Claim> claims, long firstSlot, long lastSlot, Parts parts) {
        List<Item> items = new ArrayList<>();
        for (Claim claim : claims) {
            Part part = parts.part(claim.part());
            Runs runs = part.runs();
            long lowest = Integer.toUnsignedLong(claim.blocks().first()) - part.base();
            long highest = Integer.toUnsignedLong(claim.blocks().last()) - part.base();
            for (int run = Math.max(runs.reachingSlot(firstSlot), runs.reachingBlock(lowest));
                    run < runs.size() && runs.firstSlot(run) <= lastSlot && runs.firstBlock(run) <= highest;
                    run++) {
                long first = part.base() + runs.firstBlock(run);
                long last = part.base() + runs.lastBlock(run);
                if (runs.isExact(run)) {
                    long shift = runs.firstSlot(run) - first;
                    addExact(items, claim, Math.max(first, firstSlot - shift), Math.min(last, lastSlot - shift), shift);
                } else if (runs.firstSlot(run) >= firstSlot && claim.blocks().intersects(first, last + 1)) {
                    items.add(new Item(claim, runs.firstSlot(run), runs.lastSlot(run), first, last, false));
                }
            }
        }
        Collections.sort(items);
        return items;
    }

    long count() {
        return exact ? lastBlock - firstBlock + 1 : claim.blocks().rangeCardinality(firstBlock, lastBlock + 1);
    }

    @Override
    public int compareTo(Item other) {
        return Long.compare(firstSlot, other.firstSlot);
    }

    private static void addExact(List<Item> items, Claim claim, long first, long last, long shift) {
        for (BlockRange range : Ranges.of(claim.file(), claim.blocks(), first, last)) {
            long end = range.end() - 1;
            items.add(new Item(claim, range.first() + shift, end + shift, range.first(), end, true));
        }
    }
}
