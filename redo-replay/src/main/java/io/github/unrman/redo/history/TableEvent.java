package io.github.unrman.redo.history;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.data.Xid;
import io.github.unrman.redo.change.RowEvent;
import org.jspecify.annotations.Nullable;

/**
 * DDL on a table, or a transaction that changed its rows.
 *
 * @param detail what DDL did, in words; or empty
 * @param before the last SCN at which nothing of it shows
 */
public record TableEvent(
        Kind kind,
        String detail,
        Checkpoint commit,
        long before,
        @Nullable Xid xid,
        @Nullable String user,
        Counts rows) {
    public enum Kind {
        CREATE,
        ALTER,
        TRUNCATE,
        DROP,
        TRANSACTION
    }

    public record Counts(long inserted, long updated, long deleted) {
        static final Counts NONE = new Counts(0, 0, 0);

        Counts plus(RowEvent.Kind row) {
            return new Counts(
                    inserted + (row == RowEvent.Kind.INSERT ? 1 : 0),
                    updated + (row == RowEvent.Kind.UPDATE ? 1 : 0),
                    deleted + (row == RowEvent.Kind.DELETE ? 1 : 0));
        }

        public long total() {
            return inserted + updated + deleted;
        }
    }
}
