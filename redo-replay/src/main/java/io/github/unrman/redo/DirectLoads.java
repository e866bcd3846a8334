package io.github.unrman.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.redo.MarkMove;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.space.HighWaterMark;
import io.github.unrman.decoder.segment.ExtentList;
import io.github.unrman.redo.index.BlockChanges;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.index.Transactions;
import io.github.unrman.redo.replay.DataReplay;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the blocks that direct loads wrote to one segment hold rows at an SCN. Such rows are not locked: only
 * the high-water mark hides them, until their transaction raises it and commits.
 */
final class DirectLoads {
    private final Transactions transactions;
    private final @Nullable ExtentList stored;
    private final long checkpoint;
    private final long target;
    /** The high mark's extent and block as one number, by the SCN from which it held. */
    private final TreeMap<Long, Long> marks = new TreeMap<>(Map.of(0L, 0L));

    private int lastBitmap;
    private boolean beganEarly;

    /** {@code stored} is null if the segment is younger than the backup. */
    DirectLoads(RedoIndex index, BlockChanges header, @Nullable ExtentList stored, long checkpoint, long target) {
        this.stored = stored;
        this.checkpoint = checkpoint;
        this.target = target;
        transactions = index.transactions();
        for (int number = Math.max(0, header.lastNew()); number < header.size(); number++) {
            RedoRecord change = header.change(number);
            try {
                DataReplay.requireClear(change);
                MarkMove move = MarkMove.of(change);
                if (move != null) {
                    HighWaterMark mark = move.mark();
                    marks.put(
                            change.scn(), mark == null ? markAt(change.scn()) + 1 : mark.extent() << 32 | mark.block());
                    lastBitmap = move.bitmap();
                }
            } catch (MalformedBlock e) {
                throw header.refusal(number, "the segment header", e.getMessage());
            }
        }
    }

    /**
     * Judges a loaded block. One whose fate is not certain is a {@link MalformedBlock}.
     *
     * @param overwritten when it was next made anew, or {@link Scn#NONE}
     */
    boolean counts(int file, Block block, long loaded, long overwritten) {
        Xid xid = TransactionHeader.itl(block, 1).xid();
        if (xid.isOfWholeSegment()) {
            require(stored == null, "its segment was being built while the backup ran");
            return true;
        }
        Transactions.Event end = transactions.end(file, xid, loaded, target);
        if (end == null || !end.isCommit() || end.scn() <= checkpoint) {
            return false;
        }
        beganEarly |= transactions.beginning(end) <= checkpoint;
        require(overwritten > end.scn(), "its direct load was taken back in part");
        require(
                markAt(end.scn()) > markAt(loaded - 1),
                "its direct load committed without raising the high-water mark in a known way");
        return true;
    }

    /** Whether a load that counts may have written blocks before the backup, which no log holds. */
    boolean beganEarly() {
        return beganEarly;
    }

    /** False if the last mark may lie in extents that were filled before the logs begin, and added later. */
    boolean isMarkInSight(IntPredicate madeInLogs) {
        return lastBitmap == 0
                || stored == null
                || stored.extents().stream()
                        .anyMatch(extent -> Integer.toUnsignedLong(lastBitmap - extent.rdba()) < extent.blocks())
                || madeInLogs.test(lastBitmap);
    }

    private long markAt(long scn) {
        return Objects.requireNonNull(marks.floorEntry(Math.max(0, scn))).getValue();
    }

    private static void require(boolean certain, String otherwise) {
        if (!certain) {
            throw new MalformedBlock(otherwise);
        }
    }
}
