package io.github.unrman.decoder.transaction;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Xid;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.segment.Tablespace;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** When each transaction in a block's ITL ended, as far as that bears on the moment. */
final class ItlOutcomes {
    private static final long KEPT = 0;

    private final Tablespace tablespace;
    private final Pieces pieces;
    private final boolean holdsRows;
    private final boolean newerMark;
    private final long moment;
    private final long blockScn;
    private final @Nullable UndoReader undo;
    private final ItlEntry[] entries;
    /** When each entry's transaction ended. Those after the moment are to be taken back. */
    private final long[] ends;

    private final BitSet unknown = new BitSet();
    private final BitSet emptied = new BitSet();
    private @Nullable String cause;

    /**
     * Judges a block.
     *
     * @param newerMark whether its segment's high-water mark is later than the moment
     */
    ItlOutcomes(
            Tablespace tablespace,
            Block block,
            Pieces pieces,
            long moment,
            boolean newerMark,
            @Nullable UndoReader undo) {
        this.tablespace = tablespace;
        this.moment = moment;
        this.undo = undo;
        blockScn = CacheHeader.scn(block);
        this.pieces = pieces;
        this.newerMark = newerMark;
        entries = new ItlEntry[TransactionHeader.itlCount(block) + 1];
        ends = new long[entries.length];
        for (int lock = 1; lock < entries.length; lock++) {
            entries[lock] = TransactionHeader.itl(block, lock);
        }
        holdsRows = TransactionHeader.is(TransactionHeader.TABLE, block);
        for (int lock = 1; lock < entries.length; lock++) {
            if (isKept(entries[lock])) {
                continue;
            }
            // The mark does not prove a load committed: it moves just before the commit, and from 23ai long before.
            if (!locksOnly() || pieces.anyLockedBy(lock) || isLoad(lock)) {
                judge(lock);
            }
        }
    }

    /** Whether the block and the mark are as of the moment, so that only a direct load can have changed unlocked rows. */
    boolean locksOnly() {
        return blockScn <= moment && !newerMark;
    }

    /** Adds the lock byte 0, which the rows of a direct load have, if one of these entries is a load's. */
    BitSet withLoadedRows(BitSet locks) {
        BitSet all = (BitSet) locks.clone();
        all.set(0, locks.stream().anyMatch(this::isLoad));
        return all;
    }

    ItlEntry entry(int lock) {
        return entries[lock];
    }

    /** Whether an entry is of the direct load that made the block, and no other transaction is left in it. */
    boolean isOnlyLoad(int lock) {
        // A later load below an older mark has written over rows that a shrink moved away.
        return isLoad(lock)
                && (blockScn <= moment || newerMark)
                && IntStream.range(1, entries.length)
                        .allMatch(other -> other == lock || entries[other].isUnused() || emptied.get(other));
    }

    /** The entries whose outcome nothing shows. */
    BitSet unknown() {
        return (BitSet) unknown.clone();
    }

    /** The entries that are known not to have committed by the moment. */
    BitSet later() {
        BitSet later = new BitSet();
        for (int lock = 1; lock < ends.length; lock++) {
            later.set(lock, ends[lock] > moment);
        }
        return later;
    }

    /** Why the first unknown entry is so. */
    @Nullable
    String cause() {
        return cause;
    }

    /** The entry to take back next, or 0. */
    int latest() {
        int latest = 0;
        for (int lock = 1; lock < ends.length; lock++) {
            latest = ends[lock] > Math.max(moment, ends[latest]) ? lock : latest;
        }
        return latest;
    }

    /** Puts back what an entry held before its transaction took it; null for nothing. */
    void restore(int lock, @Nullable ItlEntry earlier) {
        ends[lock] = KEPT;
        emptied.set(lock, earlier == null || earlier.isUnused());
        // An entry is taken over only once its transaction has ended, which was before the block's last change.
        if (earlier != null && blockScn > moment && !isKept(earlier)) {
            entries[lock] = earlier;
            judge(lock);
            if (unknown.get(lock)) {
                throw new Unsettled(String.valueOf(cause));
            }
        }
    }

    private boolean isKept(ItlEntry entry) {
        return entry.isCommitted() ? blockScn <= moment || entry.commitScn(blockScn) <= moment : entry.isUnused();
    }

    private void judge(int lock) {
        ItlEntry entry = entries[lock];
        if (entry.isCommitted() && (undo == null || !entry.isUpperBound())) {
            ends[lock] = entry.commitScn(blockScn);
        } else if (undo == null) {
            unknown.set(lock);
        } else {
            try {
                long end = endOf(entry, undo);
                ends[lock] = entry.isCommitted() ? Math.min(end, entry.commitScn(blockScn)) : end;
            } catch (Unsettled | MalformedBlock e) {
                unknown.set(lock);
                cause = cause == null ? e.getMessage() : cause;
            }
        }
    }

    /** A direct load writes no undo and locks no row. */
    private boolean isLoad(int lock) {
        return holdsRows
                && entries[lock].uba().rdba() == 0
                && !entries[lock].xid().isOfWholeSegment()
                && !pieces.anyLockedBy(lock);
    }

    /** A rollback cannot reach an offline file, so there only a transaction that ended before has surely committed. */
    private long endOf(ItlEntry entry, UndoReader reader) {
        Xid xid = entry.xid();
        long by = Math.min(moment, tablespace.offlineScn());
        long end = reader.endOf(new SeenTransaction(xid, entry.uba(), blockScn, laterWrap(xid, by)), by);
        if (end > by && end <= moment) {
            throw new Unsettled("transaction " + xid + " ended while tablespace " + tablespace.name()
                    + " was offline, and nothing shows whether it committed");
        }
        return end;
    }

    /** The highest wrap# of a transaction's slot that this block shows to have committed by an SCN. */
    private long laterWrap(Xid xid, long by) {
        long wrap = 0;
        for (int lock = 1; lock < entries.length; lock++) {
            ItlEntry other = entries[lock];
            if (other.isCommitted()
                    && other.xid().undoSegment() == xid.undoSegment()
                    && other.xid().slot() == xid.slot()
                    && other.commitScn(blockScn) <= by
                    && other.commitScn(blockScn) > tablespace.committedScn()) {
                wrap = Math.max(wrap, other.xid().wrap());
            }
        }
        return wrap;
    }
}
