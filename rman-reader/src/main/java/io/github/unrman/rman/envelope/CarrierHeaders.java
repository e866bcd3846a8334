package io.github.unrman.rman.envelope;

import io.github.unrman.block.CacheHeader;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The lengths that the header of a carrier block may have. Most of a header stays the same from carrier to carrier. */
record CarrierHeaders(List<Integer> likely, int longest) {
    /** How far the end of a header may lie from where the carriers cease to agree. */
    private static final int VARYING_END = 128;

    private static final int TELLING_RUN = 4;
    private static final int MAX_RUNS = 3;
    private static final int COMPARED_SLOTS = 6;
    private static final int MAX_SLOTS_AHEAD = 256;
    private static final int CHANCE_RUN = 2;

    /** Judges by a slot and the next few. The header ends before a byte that is known to be payload. */
    static CarrierHeaders of(StoredFile piece, long slot, int payloadStart) {
        int size = piece.format().size();
        int limit = Math.min(payloadStart, size - size / 8);
        byte[] first = piece.bytes().copy(slot * size, size);
        SortedSet<Integer> likely = new TreeSet<>(List.of(CacheHeader.SIZE));
        // Two payloads may start alike, and a short stream has no more than two.
        BitSet differing = new BitSet();
        differing.set(limit);
        boolean runsOn = FramingSearch.isFull(Arrays.copyOf(first, size));
        for (int ahead = 1, compared = 1; compared < COMPARED_SLOTS && ahead < MAX_SLOTS_AHEAD; ahead++) {
            byte[] other = piece.bytes().copy((slot + ahead) * size, size);
            if (other.length < size) {
                break;
            }
            for (int at = CacheHeader.SIZE; at < limit; at++) {
                differing.set(at, differing.get(at) || first[at] != other[at]);
            }
            // Only a carrier into which a chunk runs on shows where its header ends; others start within a prefix of
            // zeros.
            compared += limit <= VARYING_END || runsOn ? 1 : 0;
            runsOn = FramingSearch.isFull(other);
            addEndsOfAgreement(differing, limit, likely);
        }
        return new CarrierHeaders(limit < CacheHeader.SIZE ? List.of() : List.copyOf(likely), limit);
    }

    private static void addEndsOfAgreement(BitSet differing, int limit, SortedSet<Integer> likely) {
        int start = differing.nextClearBit(CacheHeader.SIZE);
        for (int runs = 0; start < limit && runs < MAX_RUNS; ) {
            int end = differing.nextSetBit(start);
            if (end - start >= TELLING_RUN || start == CacheHeader.SIZE) {
                runs++;
                for (int header = Math.max(start + 1, end - CHANCE_RUN); header <= end; header++) {
                    likely.add(header);
                }
            }
            start = differing.nextClearBit(end);
        }
    }

    List<Integer> all() {
        SortedSet<Integer> all = new TreeSet<>();
        for (int end : likely) {
            for (int header = Math.max(CacheHeader.SIZE, end - VARYING_END);
                    header <= Math.min(longest, end + VARYING_END);
                    header++) {
                all.add(header);
            }
        }
        return List.copyOf(all);
    }
}
