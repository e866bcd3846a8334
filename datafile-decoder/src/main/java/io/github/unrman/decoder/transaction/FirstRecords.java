package io.github.unrman.decoder.transaction;

import io.github.unrman.block.data.Uba;
import io.github.unrman.block.space.Extent;
import io.github.unrman.block.undo.UndoBlock;
import io.github.unrman.block.undo.UndoRecord.Begin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The first undo record of every transaction in a whole undo segment. A header can reach the disk before the undo that
 * it points to, and then its table cannot be rolled back. These records still tell when slots were left.
 */
final class FirstRecords {
    /** Oracle makes undo extents of at most 64 MB. */
    private static final int MAX_EXTENT_BLOCKS = 1 << 15;
    /** About 15 MB of heap. */
    private static final int MAX_RECORDS = 100_000;

    private record Placed(Uba address, Begin begin) {}

    private final IntFunction<@Nullable UndoBlock> blocks;
    /** By slot, the latest end up to the moment. */
    private final long[] lastEnds = new long[SlotHistory.MAX_SLOTS];
    /** By the address of the first record before it. */
    private final Map<Uba, Placed> successors = new HashMap<>();

    FirstRecords(List<Extent> extents, int segment, IntFunction<@Nullable UndoBlock> blocks, long moment) {
        this.blocks = blocks;
        for (Extent extent : extents) {
            for (int i = 0; i < Math.min(extent.blocks(), MAX_EXTENT_BLOCKS); i++) {
                UndoBlock block = blocks.apply(extent.rdba() + i);
                if (block != null && block.isOfSegment(segment)) {
                    add(extent.rdba() + i, block, moment);
                }
            }
        }
    }

    /** When a transaction ended: exactly, or any SCN up to the moment. */
    OptionalLong endOf(SeenTransaction seen) {
        // Whichever transaction left the slot after this one had begun is this one or a later one.
        long lastEnd = lastEnds[seen.xid().slot() % lastEnds.length];
        if (lastEnd > seen.begunBy()) {
            return OptionalLong.of(lastEnd);
        }
        Uba first = firstRecord(seen);
        Placed next = first == null ? null : successors.get(first);
        for (int steps = 0; next != null && steps < successors.size(); steps++) {
            if (next.begin().slot() == seen.xid().slot()) {
                return OptionalLong.of(next.begin().slotEnd());
            }
            next = successors.get(next.address());
        }
        return OptionalLong.empty();
    }

    private void add(int rdba, UndoBlock block, long moment) {
        for (int record = 1; record <= block.recordCount(); record++) {
            Begin begin = block.begin(record);
            if (begin != null && begin.reuseScnBefore() <= begin.slotEnd()) {
                if (begin.slotEnd() <= moment) {
                    lastEnds[begin.slot()] = Math.max(lastEnds[begin.slot()], begin.slotEnd());
                }
                if (successors.size() < MAX_RECORDS) {
                    successors.put(begin.previous(), new Placed(new Uba(rdba, block.sequence(), record), begin));
                }
            }
        }
    }

    /** A block serves one transaction at a time, so that is the nearest first record before any of its own. */
    private @Nullable Uba firstRecord(SeenTransaction seen) {
        int rdba = seen.uba().rdba();
        UndoBlock block = blocks.apply(rdba);
        if (block == null
                || block.sequence() != seen.uba().sequence()
                || seen.uba().record() > block.recordCount()) {
            return null;
        }
        for (int last = seen.uba().record(), steps = 0; steps < MAX_RECORDS; steps++) {
            for (int record = last; record > 0; record--) {
                Begin begin = block.begin(record);
                if (begin != null) {
                    return begin.slot() == seen.xid().slot() ? new Uba(rdba, block.sequence(), record) : null;
                }
            }
            rdba = block.record(1).previousBlock();
            block = blocks.apply(rdba);
            if (block == null || !block.writer().equals(seen.xid())) {
                return null;
            }
            last = block.recordCount();
        }
        return null;
    }
}
