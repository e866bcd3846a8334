package io.github.unrman.rman.envelope;

import io.github.unrman.block.CacheHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The lengths that the header of a carrier block may have. Most of a header stays the same from carrier to carrier. */
record CarrierHeaders(List<Integer> likely, int longest) {
    /** How far the end of a header may lie from where the carriers cease to agree. */
    private static final int VARYING_END = 128;

    private static final int TELLING_RUN = 4;
    private static final int MAX_LIKELY = 16;
    private static final int CHANCE_RUN = 2;

    /** Judges by a slot and the next. The header ends before a byte that is known to be payload. */
    static CarrierHeaders of(StoredFile piece, long slot, int payloadStart) {
        int size = piece.format().size();
        int limit = Math.min(payloadStart, size - size / 8);
        byte[] slots = piece.bytes().copy(slot * size, 2 * size);
        List<Integer> likely = new ArrayList<>(List.of(CacheHeader.SIZE));
        int run = 0;
        for (int at = CacheHeader.SIZE; at <= limit && likely.size() < MAX_LIKELY; at++) {
            boolean same = at < limit && at + size < slots.length && slots[at] == slots[at + size];
            if (!same && run > 0 && (run >= TELLING_RUN || run == at - CacheHeader.SIZE)) {
                // The first bytes of two payloads may be equal by chance.
                for (int header = Math.max(at - run + 1, at - CHANCE_RUN); header <= at; header++) {
                    likely.add(header);
                }
            }
            run = same ? run + 1 : 0;
        }
        return new CarrierHeaders(limit < CacheHeader.SIZE ? List.of() : likely, limit);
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
