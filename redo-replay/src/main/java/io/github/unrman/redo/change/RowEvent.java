package io.github.unrman.redo.change;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.data.Xid;
import org.jspecify.annotations.Nullable;

/**
 * One committed change to a table.
 *
 * @param xid null where several transactions committed with a TRUNCATE
 */
public record RowEvent(
        Kind kind, long scn, Checkpoint commit, @Nullable Xid xid) {
    public enum Kind {
        INSERT,
        UPDATE,
        DELETE,
        TRUNCATE
    }
}
