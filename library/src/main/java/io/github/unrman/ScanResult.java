package io.github.unrman;

import java.io.Serializable;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a scan gave, and what it did not.
 *
 * @param scn with {@code time}, which is the server's local time, the moment of the rows
 * @param rowsInDoubt how many rows taken as stored could not be shown to be committed and of that moment
 * @param losses what was left out on request, by file and block range
 * @param badValues how many bad values became null on request, for each column that had any
 * @param notes what the reader should know though nothing was lost, such as virtual columns
 */
public record ScanResult(
        Origin origin,
        long rows,
        long scn,
        LocalDateTime time,
        State state,
        long rowsInDoubt,
        List<String> losses,
        Map<String, Long> badValues,
        List<String> notes)
        implements Serializable {

    /** What is known of the rows. */
    public enum State {
        /** They were shown to be the committed rows of the moment. */
        EXACT,
        /** They are as the blocks hold them. */
        AS_STORED,
        /** They are the deleted rows that the blocks still list. */
        DELETED
    }

    /** The same result, with these notes too. */
    public ScanResult noting(List<String> more) {
        List<String> all = Stream.concat(notes.stream(), more.stream()).toList();
        return new ScanResult(origin, rows, scn, time, state, rowsInDoubt, losses, badValues, all);
    }

    /** Whether rows or values are missing. That only happens on request. */
    public boolean partial() {
        return !losses.isEmpty() || !badValues.isEmpty();
    }
}
