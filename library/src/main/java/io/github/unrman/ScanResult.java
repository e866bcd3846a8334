package io.github.unrman;

import io.github.unrman.internal.output.ScanOutcome;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a scan gave, and what it did not.
 *
 * @param scn with {@code time}, which is the server's local time, the moment of the rows
 * @param rowsInDoubt how many rows taken as stored could not be shown to be committed and of that moment
 * @param losses what was left out on request, by file and block range
 * @param badValues how many bad values became null on request, for each column that had any
 * @param notes what the reader should know though nothing was lost, such as virtual columns
 * @param choices the query, and the choices of partitions, columns, types and rows, as they were given. It is empty for a whole table
 * @param fromScn where the rows are changes, the first SCN that they cover; {@code scn} is the last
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
        List<String> notes,
        Map<String, String> choices,
        @Nullable Long fromScn)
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

    static ScanResult of(ScanOutcome scan) {
        return new ScanResult(
                Origin.of(scan.origin()),
                scan.rows(),
                scan.scn(),
                scan.time(),
                State.valueOf(scan.state().name()),
                scan.rowsInDoubt(),
                scan.losses(),
                scan.badValues(),
                scan.notes(),
                scan.choices(),
                scan.fromScn());
    }

    /** Whether rows or values are missing. That only happens on request. */
    public boolean partial() {
        return !losses.isEmpty() || !badValues.isEmpty();
    }
}
