package io.github.unrman.decoder.transaction;

import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.space.Extent;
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
    private static final int MAX_SLOTS = 256;
    /** Oracle makes undo extents of at most 64 MB. */
    private static final int MAX_EXTENT_BLOCKS = 1 << 15;

    private final TransactionTable table;
    private final int segment;
    private final IntFunction<@Nullable UndoBlock> blocks;
    private final long moment;

    /** By slot, the ends of its earlier transactions, the latest first. */
    private final Map<Integer, long[]> ends = new HashMap<>();
    /** No transaction from before those finished later. */
    private long bound;

    private long @Nullable [] lastEndsByMoment;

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

    /**
     * When a transaction whose slot has a higher wrap# ended: exactly, or any SCN up to the moment.
     *
     * @param begunBy an SCN by which it had begun
     */
    long endOf(Xid xid, long begunBy) {
        long[] known = ends.getOrDefault(xid.slot(), new long[0]);
        long reuses = table.slot(xid.slot()).wrap() - xid.wrap();
        if (reuses <= known.length) {
            return known[(int) reuses - 1];
        }
        if (bound <= moment) {
            return bound;
        }
        // Whichever transaction left the slot after this one had begun is this one or a later one.
        long lastEnd = lastEndsByMoment()[xid.slot() % MAX_SLOTS];
        if (lastEnd > begunBy) {
            return lastEnd;
        }
        throw new Unsettled("the slot of transaction " + xid
                + " was used again, and the undo that tells when it ended is not in the backup");
    }

    private void rollBack() {
        Map<Integer, LongStream.Builder> found = new HashMap<>();
        int[] reuses = new int[MAX_SLOTS];
        Set<Uba> atThisScn = new HashSet<>();
        bound = table.reuseScn();
        UndoBlock block = null;
        for (Uba uba = table.latestBegin(), last = null; bound > moment && atThisScn.add(uba); ) {
            block = last != null && last.rdba() == uba.rdba() ? block : blocks.apply(uba.rdba());
            Begin begin = block == null || block.sequence() != uba.sequence() ? null : begin(block, uba.record());
            if (block == null || begin == null || begin.slotEnd() != bound || begin.reuseScnBefore() > bound) {
                break;
            }
            long wrap = table.slot(begin.slot()).wrap() - reuses[begin.slot()]++;
            Xid writer = block.writer();
            if (isOfSegment(block) && writer.slot() == begin.slot() && writer.wrap() < wrap) {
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

    /** A header can reach the disk before the undo that it points to. Then only reading the whole segment helps. */
    private long[] lastEndsByMoment() {
        if (lastEndsByMoment == null) {
            long[] last = new long[MAX_SLOTS];
            for (Extent extent : table.extents()) {
                for (int i = 0; i < Math.min(extent.blocks(), MAX_EXTENT_BLOCKS); i++) {
                    UndoBlock block = blocks.apply(extent.rdba() + i);
                    for (int record = 1;
                            block != null && isOfSegment(block) && record <= block.recordCount();
                            record++) {
                        Begin begin = begin(block, record);
                        if (begin != null && begin.slotEnd() <= moment && begin.reuseScnBefore() <= begin.slotEnd()) {
                            last[begin.slot()] = Math.max(last[begin.slot()], begin.slotEnd());
                        }
                    }
                }
            }
            lastEndsByMoment = last;
        }
        return lastEndsByMoment;
    }

    /** Extents pass from one segment to another with their blocks. A block made from redo names no writer. */
    private boolean isOfSegment(UndoBlock block) {
        return block.writer().undoSegment() == segment && block.writer().wrap() != 0;
    }

    private static @Nullable Begin begin(UndoBlock block, int record) {
        try {
            return block.record(record).begin();
        } catch (MalformedBlock e) {
            return null;
        }
    }
}
