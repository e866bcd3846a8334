package io.github.unrman.rman.index;

import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A lane while it is built. A block joins only when the next one has shown that it is in order, because without a
 * checksum nothing else betrays a wrong address.
 */
final class OpenLane {
    private record Held(long slot, BlockSeries series) {
        int number() {
            return series.first().number();
        }
    }

    private final long tag;
    private final int computedChecksum;
    private final LaneSorter sorter;
    private final RoaringBitmap blocks = new RoaringBitmap();
    private Runs runs = new Runs(new long[0]);
    private LaneFacts facts = LaneFacts.NONE;
    private int last = -1;
    private @Nullable Held newest;
    private @Nullable Held backward;

    OpenLane(long tag, int computedChecksum, LaneSorter sorter) {
        this.tag = tag;
        this.computedChecksum = computedChecksum;
        this.sorter = sorter;
    }

    long last() {
        return last;
    }

    long tag() {
        return tag;
    }

    /** Takes blocks. Returns the lane for the next one, which is a new lane if the numbers have started over. */
    OpenLane add(long slot, BlockSeries series) {
        Held held = new Held(slot, series);
        if (held.number() <= last) {
            Held first = backward;
            if (first != null && held.number() > first.number()) {
                backward = null;
                return new OpenLane(tag, computedChecksum, sorter)
                        .add(first.slot, first.series)
                        .add(slot, series);
            }
            reject(first);
            backward = held;
            return this;
        }
        reject(backward);
        backward = null;
        if (newest != null && held.number() <= newest.number()) {
            // Either of the two may be the wrong one.
            reject(newest);
            reject(held);
            newest = null;
        } else {
            accept(newest);
            newest = held;
        }
        return this;
    }

    /** The finished lane, or null if every block was rejected. */
    @Nullable
    Lane close() {
        reject(backward);
        accept(newest);
        blocks.runOptimize();
        blocks.trim();
        return last < 0 ? null : new Lane(tag, computedChecksum, blocks, new Runs(runs.table()), facts);
    }

    /** Moves to larger windows, and returns the count of runs that remain. */
    int coarsen(int windowBits) {
        runs = runs.coarsened(windowBits);
        return runs.size();
    }

    private void accept(@Nullable Held held) {
        if (held != null) {
            int count = held.series.count();
            last = held.number() + count - 1;
            if (count == 1) {
                blocks.add(last);
            } else {
                blocks.add(held.number(), last + 1L);
            }
            facts = facts.and(LaneFacts.of(held.series));
            int before = runs.size();
            runs.add(held.number(), last, held.slot, held.slot + count - 1, true, sorter.windowBits());
            sorter.accepted(count, runs.size() - before);
        }
    }

    private void reject(@Nullable Held held) {
        if (held != null) {
            sorter.damaged(DamagedSlots.unknown(held.slot, held.slot));
        }
    }
}
