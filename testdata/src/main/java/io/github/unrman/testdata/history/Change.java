package io.github.unrman.testdata.history;

import io.github.unrman.testdata.history.change.Xid;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A committed change. Values are in the order of the table's columns at that time.
 *
 * @param firstScn at or before the first of the redo records that make the change
 * @param scn the SCN of the last of them
 * @param rowId null for TRUNCATE
 * @param before empty for INSERT and TRUNCATE
 * @param after empty for DELETE and TRUNCATE
 */
public record Change(
        Change.Operation operation,
        long firstScn,
        long scn,
        long commitScn,
        LocalDateTime commitTime,
        Xid xid,
        @Nullable String rowId,
        List<@Nullable Object> before,
        List<@Nullable Object> after) {

    /** What the change does. */
    public enum Operation {
        INSERT,
        UPDATE,
        DELETE,
        TRUNCATE
    }
}
