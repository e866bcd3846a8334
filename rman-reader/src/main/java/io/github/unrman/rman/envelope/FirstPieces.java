package io.github.unrman.rman.envelope;

import java.util.ArrayList;
import java.util.List;

/** Learns from pieces that are known to start their sets whether a piece that stands alone does too. */
public final class FirstPieces {
    private static final int TAG_START = 64;
    private static final int TAG_END = 96;

    private final List<PieceHeader> known = new ArrayList<>();
    private int counter = -1;

    /** Takes note of a piece that starts its set, and of the offset that numbered it, or -1. */
    public void learn(PieceHeader first, int counterOffset) {
        known.add(first);
        counter = Math.max(counter, counterOffset);
    }

    /** Whether every field that might be the piece number says 1. */
    public boolean starts(PieceHeader piece) {
        if (counter >= 0) {
            return piece.u16(counter) == 1;
        }
        List<Integer> others = new ArrayList<>();
        int ones = 0;
        for (int at = PieceHeader.FIRST_UNKNOWN; at < piece.length(); at++) {
            if (!isOneInAll(at)) {
                continue;
            }
            if (piece.u16(at) == 1) {
                ones++;
            } else if (!known.isEmpty()) {
                others.add(at);
            }
        }
        return ones > 0
                && (others.isEmpty()
                        || (others.size() == 1
                                && known.stream().anyMatch(first -> isCount(piece, first, others.get(0)))));
    }

    private boolean isOneInAll(int at) {
        for (PieceHeader first : known) {
            if (first.u16(at) != 1) {
                return false;
            }
        }
        return true;
    }

    /** Two sets differ in their counts. So if only the tag, one word for the stamp and this field differ, it is that. */
    private static boolean isCount(PieceHeader piece, PieceHeader first, int field) {
        // A count from 256 to 511 shows its 1 in its second byte.
        int lowByte = piece.file().format().bigEndian() ? field + 2 : field - 1;
        int stamp = -1;
        for (int at = first.mismatch(piece, 0); at >= 0; at = first.mismatch(piece, at + 1)) {
            if ((at >= TAG_START && at < TAG_END) || at == field || at == field + 1 || at == lowByte) {
                continue;
            }
            stamp = stamp < 0 ? at : stamp;
            if (at >= stamp + Integer.BYTES) {
                return false;
            }
        }
        return true;
    }
}
