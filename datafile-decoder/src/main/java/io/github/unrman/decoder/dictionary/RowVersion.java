package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.Scn;
import io.github.unrman.decoder.row.Cells;
import java.util.function.LongSupplier;

/**
 * How far a dictionary row, as it was read, can be trusted for the dictionary's checkpoint and for earlier moments.
 *
 * @param doubts see {@link Cells#doubts}
 * @param lastCommit the latest commit in its block, or the checkpoint if that is earlier. It may read undo
 */
record RowVersion(int doubts, LongSupplier lastCommit) {
    boolean settled() {
        return doubts == 0;
    }

    /** An SCN from which on the row has been as it is read, or {@link Scn#NONE}. */
    long unchangedSince() {
        return (doubts & Cells.NEWER) != 0 ? Scn.NONE : lastCommit.getAsLong();
    }
}
