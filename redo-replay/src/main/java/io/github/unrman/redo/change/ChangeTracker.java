package io.github.unrman.redo.change;

import org.jspecify.annotations.Nullable;

/** Turns one transaction's steps into changes to rows. What does not fit is a {@code MalformedBlock}. */
interface ChangeTracker {
    /** Takes the changes to rows. The row of a DELETE is the one that was deleted. A row with no ROWID has address 0. */
    interface Sink {
        void row(RowEvent.Kind kind, Step first, long address, WholeRow row, @Nullable WholeRow older);
    }

    void take(Step step);

    /** Takes the rows of a block that a direct load wrote. The step must be placed after the whole load. */
    void takeLoad(Step step, long loaded);

    /** Gives the change that is pending. */
    void finish();
}
