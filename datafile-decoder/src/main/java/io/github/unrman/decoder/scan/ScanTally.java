package io.github.unrman.decoder.scan;

import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the scan of one split met. The tallies of all splits together show whether the scan was complete. */
public final class ScanTally implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The claimed blocks that were there and were the segment's. */
    final BlockSet found = new BlockSet();

    final BlockSet damaged = new BlockSet();

    /** The claimed blocks that were given to something else after the moment, as by a TRUNCATE during the backup. */
    final BlockSet reused = new BlockSet();

    long rows;
    long rowsInDoubt;
    long undecidedPieces;
    long newerBlocks;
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

    public long rows() {
        return rows;
    }

    /** The blocks that could not be taken back to the moment. */
    public long newerBlocks() {
        return newerBlocks;
    }

    static ScanTally sum(List<ScanTally> tallies) {
        ScanTally sum = new ScanTally();
        for (ScanTally tally : tallies) {
            if (!sum.found.addAll(tally.found)) {
                throw Refusal.of(Reason.MISMATCH, "the sources hold some of these blocks twice: " + tally.found);
            }
            sum.damaged.addAll(tally.damaged);
            sum.reused.addAll(tally.reused);
            sum.rows += tally.rows;
            sum.rowsInDoubt += tally.rowsInDoubt;
            sum.undecidedPieces += tally.undecidedPieces;
            sum.newerBlocks += tally.newerBlocks;
            sum.maybeStale += tally.maybeStale;
            sum.rowsInFlux += tally.rowsInFlux;
            sum.rowsDamaged += tally.rowsDamaged;
            sum.widest = Math.max(sum.widest, tally.widest);
            sum.firstDefect = first(sum.firstDefect, tally.firstDefect);
            sum.firstLostRow = first(sum.firstLostRow, tally.firstLostRow);
            sum.unsettledCause = first(sum.unsettledCause, tally.unsettledCause);
        }
        return sum;
    }

    static @Nullable String first(@Nullable String earlier, @Nullable String later) {
        return earlier == null ? later : earlier;
    }
}
