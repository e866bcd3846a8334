package io.github.unrman.rman.envelope;

import io.github.unrman.block.HeaderTime;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the time at which a set was begun in its pieces' headers. It is local time, like a checkpoint's. */
public final class SetStamps {
    private static final long YEAR = 12 * 31 * 86_400L;
    private static final long EARLIEST = (2001 - 1988) * YEAR;
    private static final long LATEST = (2060 - 1988) * YEAR;
    private static final int DAYS_AFTER_CHECKPOINT = 7;

    private final List<Integer> plausible = new ArrayList<>();
    private final SortedSet<Integer> proven = new TreeSet<>();

    /** Starts from the words that could be a time in every one of a database's pieces, and are not the same in all. */
    public SetStamps(List<PieceHeader> pieces) {
        int length = pieces.size() < 2 ? 0 : pieces.get(0).length();
        for (int at = PieceHeader.FIRST_UNKNOWN; at < length; at++) {
            if (isVaryingTime(pieces, at)) {
                plausible.add(at);
            }
        }
        for (PieceHeader piece : pieces) {
            PieceName name = piece.name();
            if (name != null && proven.isEmpty()) {
                proven.add(name.stampOffset(piece.fields()));
            }
        }
    }

    /** Takes note of a piece whose set has a file with this checkpoint time. */
    public void learn(PieceHeader piece, LocalDateTime checkpoint) {
        for (int at : plausible) {
            LocalDateTime time = HeaderTime.of(piece.u32(at));
            if (time.isAfter(checkpoint.minusDays(1)) && time.isBefore(checkpoint.plusDays(DAYS_AFTER_CHECKPOINT))) {
                proven.add(at);
            }
        }
    }

    /** A number that is probably higher for newer sets. It is good only for choosing what to read first. */
    public long guess(PieceHeader piece) {
        long latest = 0;
        for (int at : proven.isEmpty() ? plausible : proven) {
            // Until one is proved, a word that straddles two fields is the likelier to be chance.
            latest = proven.isEmpty() && at % Integer.BYTES != 0 ? latest : Math.max(latest, piece.u32(at));
        }
        return latest;
    }

    /** The latest time at which the set may have begun, or null if that is unknown. */
    public @Nullable LocalDateTime latest(PieceHeader piece) {
        return proven.isEmpty() || guess(piece) < EARLIEST ? null : HeaderTime.of(guess(piece));
    }

    /** The earliest such time, or null. */
    public @Nullable LocalDateTime earliest(PieceHeader piece) {
        long earliest = Long.MAX_VALUE;
        for (int at : proven) {
            earliest = Math.min(earliest, piece.u32(at));
        }
        return proven.isEmpty() ? null : HeaderTime.of(earliest);
    }

    private static boolean isVaryingTime(List<PieceHeader> pieces, int at) {
        boolean varies = false;
        for (PieceHeader piece : pieces) {
            long word = piece.u32(at);
            if (word < EARLIEST || word > LATEST) {
                return false;
            }
            varies |= word != pieces.get(0).u32(at);
        }
        return varies;
    }
}
