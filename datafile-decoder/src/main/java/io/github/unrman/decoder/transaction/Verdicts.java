package io.github.unrman.decoder.transaction;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.decoder.row.Pieces;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** When each transaction in a block's ITL ended, as far as that bears on the moment. */
final class Verdicts {
    private static final long KEPT = 0;

    private final long moment;
    private final long blockScn;
    private final @Nullable UndoReader undo;
    private final ItlEntry[] entries;
    /** After the moment for the entries to take back. */
    private final long[] ends;

    private final BitSet unknown = new BitSet();
    private @Nullable String cause;

    /**
     * Judges a block.
     *
     * @param locksOnly whether an entry that locks no row can be taken to have changed none
     */
    Verdicts(Block block, Pieces pieces, long moment, boolean locksOnly, @Nullable UndoReader undo) {
        this.moment = moment;
        this.undo = undo;
        blockScn = CacheHeader.scn(block);
        entries = new ItlEntry[TransactionHeader.itlCount(block) + 1];
        ends = new long[entries.length];
        for (int lock = 1; lock < entries.length; lock++) {
            entries[lock] = TransactionHeader.itl(block, lock);
            if (!isKept(entries[lock]) && (!locksOnly || pieces.anyLockedBy(lock))) {
                judge(lock);
            }
        }
    }

    ItlEntry entry(int lock) {
        return entries[lock];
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
                long end = undo.endOf(entry.xid());
                ends[lock] = entry.isCommitted() ? Math.min(end, entry.commitScn(blockScn)) : end;
            } catch (Unsettled | MalformedBlock e) {
                unknown.set(lock);
                cause = cause == null ? e.getMessage() : cause;
            }
        }
    }
}
