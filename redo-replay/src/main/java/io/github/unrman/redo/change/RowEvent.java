package io.github.unrman.redo.change;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.data.Xid;
import io.github.unrman.redo.index.Transactions;
import org.jspecify.annotations.Nullable;

/**
 * One committed change to a table.
 *
 * @param transaction its end. Null where several committed with a TRUNCATE, and for the rows that a segment is built with
 */
public record RowEvent(
        Kind kind, long scn, Checkpoint commit, Transactions.@Nullable Event transaction, boolean hasRowId) {
    public enum Kind {
        INSERT,
        UPDATE,
        DELETE,
        TRUNCATE
    }

    public @Nullable Xid xid() {
        return transaction == null ? null : transaction.xid();
    }
}
