package io.github.unrman.internal.output;

import io.github.unrman.block.Checkpoint;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a sink learns after the rows. These components are a documented part of the manifest.
 *
 * @param choices the options that narrowed the table or changed its columns, by their keys in the footer
 * @param fromScn where the rows are changes, the first SCN that they cover
 */
public record ScanOutcome(
        TableOrigin origin,
        long rows,
        long scn,
        LocalDateTime time,
        RowState state,
        long rowsInDoubt,
        List<String> losses,
        Map<String, Long> badValues,
        List<String> notes,
        Map<String, String> choices,
        @Nullable Long fromScn) {

    /** The note of rows that were stored encrypted. */
    public static final String DECRYPTED = "The rows were stored encrypted, and the output is decrypted.";

    /** What is known of the rows. */
    public enum RowState {
        EXACT,
        AS_STORED,
        DELETED
    }

    /** Of rows that were shown to be the committed ones of a moment, and that no option narrowed. */
    public static ScanOutcome exact(
            TableOrigin origin, long rows, Checkpoint moment, Map<String, Long> badValues, List<String> notes) {
        return new ScanOutcome(
                origin,
                rows,
                moment.scn(),
                moment.time(),
                RowState.EXACT,
                0,
                List.of(),
                badValues,
                notes,
                Map.of(),
                null);
    }

    /** The same of another count of rows, such as one file's, and with some more notes. */
    public ScanOutcome with(long count, List<String> moreNotes) {
        List<String> all =
                Stream.concat(notes.stream(), moreNotes.stream()).distinct().toList();
        return new ScanOutcome(origin, count, scn, time, state, rowsInDoubt, losses, badValues, all, choices, fromScn);
    }

    public boolean partial() {
        return !losses.isEmpty() || !badValues.isEmpty();
    }
}
