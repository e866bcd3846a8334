package io.github.unrman.internal.diff;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.batch.ColumnBatch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/** Holds both sides' rows of one split, and pairs them. Rows are numbered as they come, the earlier side first. */
final class RowPairs {
    private static final int NONE = -1;

    /** Takes where a row starts on each side, or -1 on the side that lacks it. */
    interface Differences {
        void add(ByteBuffer rows, int before, int after);
    }

    private final RowCodec codec;
    private final DiffPlan.Buckets split;
    private final CRC32C crc = new CRC32C();
    private ByteBuffer rows;
    private int[] starts = new int[1024];
    private int[] hashes = new int[1024];
    private int count;
    private int firstLater;

    RowPairs(RowCodec codec, DiffPlan.Buckets split) {
        this.codec = codec;
        this.split = split;
        rows = ByteBuffer.allocate((int) split.bytes());
    }

    void add(ByteBuffer some) {
        for (int at = 0; at < some.limit(); at = RowCodec.end(some, at)) {
            int hash = codec.hash(some, at, crc);
            if (Integer.remainderUnsigned(hash >>> 1, split.rounds()) == split.round()) {
                add(some, at, RowCodec.end(some, at) - at, hash);
            }
        }
    }

    void startLater() {
        firstLater = count;
    }

    void forEachDifference(Differences out) {
        // For each distinct key and side, a chain of its rows.
        int slots = Integer.highestOneBit(Math.max(1, count)) * 4;
        int[] before = filled(slots);
        int[] after = filled(slots);
        int[] next = new int[count];
        int[] slotOf = new int[count];
        for (int row = 0; row < count; row++) {
            int slot = slotOf(row, before, after);
            int[] side = row < firstLater ? before : after;
            if (side[slot] != NONE && codec.pairing() != RowCodec.Pairing.CONTENT) {
                throw notUnique(row, side[slot]);
            }
            next[row] = side[slot];
            side[slot] = row;
            slotOf[row] = slot;
        }
        for (int slot : slotOf) {
            while (before[slot] != NONE || after[slot] != NONE) {
                int old = pop(before, slot, next);
                int current = pop(after, slot, next);
                if (old == NONE || current == NONE || !RowCodec.sameValues(rows, old, current)) {
                    out.add(rows, old, current);
                }
            }
        }
    }

    private void add(ByteBuffer from, int at, int length, int hash) {
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, 2 * count);
            hashes = Arrays.copyOf(hashes, 2 * count);
        }
        if (length > rows.remaining()) {
            rows = ByteBuffer.allocate(Math.toIntExact(rows.position() * 5L / 4 + length))
                    .put(rows.flip());
        }
        starts[count] = rows.position();
        hashes[count++] = hash;
        rows.put(rows.position(), from, at, length).position(rows.position() + length);
    }

    private int slotOf(int row, int[] before, int[] after) {
        int slot = (hashes[row] * 0x9E3779B1) >>> Integer.numberOfLeadingZeros(before.length - 1);
        for (; ; slot = (slot + 1) & (before.length - 1)) {
            int other = Math.max(before[slot], after[slot]);
            if (other == NONE || (hashes[other] == hashes[row] && codec.pairs(rows, starts[other], starts[row]))) {
                return slot;
            }
        }
    }

    /** Takes a row off its chain, and tells where it starts. */
    private int pop(int[] side, int slot, int[] next) {
        int row = side[slot];
        if (row == NONE) {
            return NONE;
        }
        side[slot] = next[row];
        return starts[row];
    }

    private Refusal notUnique(int a, int b) {
        ColumnBatch both = new ColumnBatch(List.of(), 2);
        RowCodec.readRowId(rows, starts[b], both, 0);
        RowCodec.readRowId(rows, starts[a], both, 1);
        return Refusal.of(
                Reason.AMBIGUOUS,
                "the rows " + both.rowId(0) + " and " + both.rowId(1) + " have the same key at the "
                        + (a < firstLater ? "earlier" : "later") + " moment",
                Remedy.use(Setting.KEY, "to name columns that are unique"));
    }

    private static int[] filled(int length) {
        int[] all = new int[length];
        Arrays.fill(all, NONE);
        return all;
    }
}
