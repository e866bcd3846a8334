package io.github.unrman.decoder.transaction;

import io.github.unrman.block.data.Uba;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.undo.TransactionTable;
import io.github.unrman.block.undo.UndoBlock;
import io.github.unrman.block.undo.UndoRecord.Begin;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How the transactions of one undo segment ended whose slots were used again after a moment. Each transaction's first
 * undo record keeps the end of the one before it in its slot, and leads to the first record before it.
 */
final class SlotHistory {
    static final int MAX_SLOTS = 256;

    private final TransactionTable table;
    private final int segment;
    private final IntFunction<@Nullable UndoBlock> blocks;
    private final long moment;

    /** By slot, the ends of its earlier transactions, the latest first. */
    private final Map<Integer, long[]> ends = new HashMap<>();
    /** No transaction from before those finished later. */
    private long bound;

    private @Nullable FirstRecords firstRecords;

    /**
     * Rolls the table back to the moment, or as far as its undo goes.
     *
     * @param blocks the undo blocks by address, null for one that cannot be read
     */
    SlotHistory(TransactionTable table, int segment, IntFunction<@Nullable UndoBlock> blocks, long moment) {
        this.table = table;
        this.segment = segment;
        this.blocks = blocks;
        this.moment = moment;
        rollBack();
    }

    /** When a transaction whose slot has a higher wrap# ended: exactly, or any SCN up to the moment. */
    long endOf(SeenTransaction seen) {
        Xid xid = seen.xid();
        long[] known = ends.getOrDefault(xid.slot(), new long[0]);
        long reuses = table.slot(xid.slot()).wrap() - xid.wrap();
        if (reuses <= known.length) {
            return known[(int) reuses - 1];
        }
        if (bound <= moment) {
            return bound;
        }
        if (firstRecords == null) {
            firstRecords = new FirstRecords(table.extents(), segment, blocks, moment);
        }
        return firstRecords
                .endOf(seen)
                .orElseThrow(() -> new Unsettled("the slot of transaction " + xid
                        + " was used again, and the undo that tells when it ended is not in the backup"));
    }

    private void rollBack() {
        Map<Integer, LongStream.Builder> found = new HashMap<>();
        int[] reuses = new int[MAX_SLOTS];
        Set<Uba> atThisScn = new HashSet<>();
        bound = table.reuseScn();
        UndoBlock block = null;
        for (Uba uba = table.latestBegin(), last = null; bound > moment && atThisScn.add(uba); ) {
            block = last != null && last.rdba() == uba.rdba() ? block : blocks.apply(uba.rdba());
            Begin begin = block == null || block.sequence() != uba.sequence() ? null : block.begin(uba.record());
            if (block == null || begin == null || begin.slotEnd() != bound || begin.reuseScnBefore() > bound) {
                break;
            }
            long wrap = table.slot(begin.slot()).wrap() - reuses[begin.slot()]++;
            Xid writer = block.writer();
            if (block.isOfSegment(segment) && writer.slot() == begin.slot() && writer.wrap() < wrap) {
                // The records hold no wrap#, and this segment does not count its reuses one by one.
                bound = table.reuseScn();
                return;
            }
            found.computeIfAbsent(begin.slot(), slot -> LongStream.builder()).add(bound);
            if (begin.reuseScnBefore() < bound) {
                atThisScn.clear();
            }
            bound = begin.reuseScnBefore();
            last = uba;
            uba = begin.previous();
        }
        found.forEach((slot, scns) -> ends.put(slot, scns.build().toArray()));
    }
}
