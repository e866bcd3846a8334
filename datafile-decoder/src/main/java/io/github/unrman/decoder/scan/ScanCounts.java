package io.github.unrman.decoder.scan;

import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the scan of one split met. The counts of all splits together show whether the scan was complete. */
public final class ScanCounts implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The claimed blocks that were there and were the segment's. */
    final BlockSet found = new BlockSet();

    final BlockSet damaged = new BlockSet();

    /** The claimed blocks that were given to something else after the moment, as by a TRUNCATE during the backup. */
    final BlockSet reused = new BlockSet();

    long rows;
    long rowsInDoubt;
    long undecidedPieces;
    long undecidedDeletions;
    long undecidedStubs;
    long newerBlocks;
    long untraceableBlocks;
    long maybeStale;
    long rowsInFlux;
    long rowsDamaged;
    int widest;

    @Nullable
    String firstDefect;

    @Nullable
    String firstLostRow;

    @Nullable
    String unsettledCause;

    /** The blocks that could not be taken back to the moment. */
    public long newerBlocks() {
        return newerBlocks;
    }

    /** Those of the newer blocks whose locks no longer show which rows changed. */
    public long untraceableBlocks() {
        return untraceableBlocks;
    }

    /** The pieces that may have been deleted only after the moment. */
    public long undecidedDeletions() {
        return undecidedDeletions;
    }

    /** Those of them of which compaction has left no value. */
    public long undecidedStubs() {
        return undecidedStubs;
    }

    /** The rows that were left out because their parts are of different moments. */
    public long rowsInFlux() {
        return rowsInFlux;
    }

    /** Why undo could not settle the first block that it left in doubt, or null. */
    public @Nullable String unsettledCause() {
        return unsettledCause;
    }

    static ScanCounts sum(List<ScanCounts> splits) {
        ScanCounts sum = new ScanCounts();
        for (ScanCounts counts : splits) {
            if (!sum.found.addAll(counts.found)) {
                throw Refusal.of(Reason.MISMATCH, "the sources hold some of these blocks twice: " + counts.found);
            }
            sum.damaged.addAll(counts.damaged);
            sum.reused.addAll(counts.reused);
            sum.rows += counts.rows;
            sum.rowsInDoubt += counts.rowsInDoubt;
            sum.undecidedPieces += counts.undecidedPieces;
            sum.undecidedDeletions += counts.undecidedDeletions;
            sum.undecidedStubs += counts.undecidedStubs;
            sum.newerBlocks += counts.newerBlocks;
            sum.untraceableBlocks += counts.untraceableBlocks;
            sum.maybeStale += counts.maybeStale;
            sum.rowsInFlux += counts.rowsInFlux;
            sum.rowsDamaged += counts.rowsDamaged;
            sum.widest = Math.max(sum.widest, counts.widest);
            sum.firstDefect = first(sum.firstDefect, counts.firstDefect);
            sum.firstLostRow = first(sum.firstLostRow, counts.firstLostRow);
            sum.unsettledCause = first(sum.unsettledCause, counts.unsettledCause);
        }
        return sum;
    }

    static @Nullable String first(@Nullable String earlier, @Nullable String later) {
        return earlier == null ? later : earlier;
    }
}
