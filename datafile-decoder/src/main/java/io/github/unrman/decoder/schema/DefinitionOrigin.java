package io.github.unrman.decoder.schema;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.transaction.UndoCatalog;
import java.io.Serializable;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary that a definition comes from, and how far it can be trusted for another moment.
 *
 * @param checkpoint the lowest of the SYSTEM files
 * @param lastChange when DDL last touched the table, in the server's local time
 * @param doubts the {@link Cells} doubts of the rows that the table's own blocks cannot confirm
 * @param unsettledCause why undo left rows of the dictionary in doubt, if it did
 * @param columnsScn the rows of its columns have not changed since this
 * @param objectScn nor its row in obj$, which all DDL changes
 * @param segments of all its parts
 * @param rowsMayMove whether row movement is enabled, without which a segment cannot be shrunk
 * @param undo null if none is to be read
 * @param losses what a salvage could not read of the dictionary
 * @param timeZone the database's own, in which local timestamps are stored
 */
public record DefinitionOrigin(
        Checkpoint checkpoint,
        LocalDateTime lastChange,
        int doubts,
        @Nullable String unsettledCause,
        long columnsScn,
        long objectScn,
        List<SegmentOrigin> segments,
        boolean rowsMayMove,
        @Nullable UndoCatalog undo,
        List<String> losses,
        @Nullable String timeZone)
        implements Serializable {
    /** Longer than DDL takes from its time stamp to its commit, and than clocks go back. */
    private static final Duration LONG_AGO = Duration.ofDays(1);

    /**
     * Why this may not be the table's definition at the given moment, or null if it is.
     *
     * @param lastColumnStored whether some row stores the last column, which therefore was not added later
     * @param newerHeader whether a segment header changed after the moment
     */
    public @Nullable String doubtAt(Checkpoint moment, boolean lastColumnStored, boolean newerHeader) {
        // The time of the last change is no proof for rows that are newer than the checkpoint: its own may be older.
        boolean longUnchanged = (doubts & Cells.NEWER) == 0 && isLongBefore(lastChange, moment);
        if (columnsScn > moment.scn() && !lastColumnStored && !longUnchanged) {
            return "the dictionary block with its columns changed after that moment, and its rows do not confirm them";
        }
        // DDL takes its time before it commits. The rows confirm no more than that no column was added.
        if (Math.min(checkpoint.scn(), Math.min(columnsScn, objectScn)) > moment.scn()
                && !isLongBefore(lastChange, moment)) {
            return "its definition was changed at " + lastChange + ", by DDL that may have ended after that moment";
        }
        if ((doubts & Cells.LOCKED) != 0) {
            return "its definition is being changed by a transaction not known to have committed"
                    + (unsettledCause == null ? "" : ". Undo cannot settle this: " + unsettledCause);
        }
        if ((doubts & Cells.UNTRACEABLE) != 0) {
            return "a dictionary block that defines it changed during the backup, and no longer shows in which rows";
        }
        boolean mayBeLater = (doubts & Cells.NEWER) != 0 || moment.scn() < checkpoint.scn();
        if (mayBeLater && !lastChange.isBefore(moment.time())) {
            return "its definition was changed at " + lastChange + ", after that moment";
        }
        return segments.stream().allMatch(segment -> segment.holdsAt(moment, newerHeader))
                ? null
                : "it may have been truncated, moved or exchanged after that moment";
    }

    public static boolean isLongBefore(LocalDateTime change, Checkpoint moment) {
        return change.isBefore(moment.time().minus(LONG_AGO));
    }
}
