package io.github.unrman.redo.sort;

import java.util.Arrays;

/** Collects one thread's entries, and hands them to the {@link Sorter} in sorted runs. */
public final class RunBuffer {
    private static final int WIDTH = SortedEntries.WIDTH;
    private static final int MAX_LENGTH = WIDTH << 16;
    private static final int DIGIT_MASK = (1 << 11) - 1;

    private final Sorter sorter;
    private long[] entries = new long[WIDTH << 10];
    private long[] spare = {};
    private int length;

    RunBuffer(Sorter sorter) {
        this.sorter = sorter;
    }

    public void add(long key, long order, long value) {
        if (length == MAX_LENGTH) {
            flush();
        } else if (length == entries.length) {
            entries = Arrays.copyOf(entries, 2 * length);
        }
        entries[length] = key;
        entries[length + 1] = order;
        entries[length + 2] = value;
        length += WIDTH;
    }

    public void flush() {
        if (length == 0) {
            return;
        }
        spare = spare.length == entries.length ? spare : new long[entries.length];
        sortByKey();
        for (int start = 0, end = 0; start < length; start = end) {
            while (end < length && entries[end] == entries[start]) {
                end += WIDTH;
            }
            sortWithinKey(start, end);
        }
        sorter.addRun(entries, length);
        length = 0;
    }

    /** A stable radix sort, over only the bits in which keys differ. */
    private void sortByKey() {
        long differing = 0;
        for (int at = 0; at < length; at += WIDTH) {
            differing |= entries[at] ^ entries[0];
        }
        while (differing != 0) {
            int shift = Long.numberOfTrailingZeros(differing);
            differing &= ~((long) DIGIT_MASK << shift);
            sortByDigit(shift);
        }
    }

    private void sortByDigit(int shift) {
        int[] starts = new int[DIGIT_MASK + 2];
        for (int at = 0; at < length; at += WIDTH) {
            starts[((int) (entries[at] >>> shift) & DIGIT_MASK) + 1] += WIDTH;
        }
        for (int digit = 1; digit <= DIGIT_MASK; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (int at = 0; at < length; at += WIDTH) {
            int digit = (int) (entries[at] >>> shift) & DIGIT_MASK;
            move(at, starts[digit]);
            starts[digit] += WIDTH;
        }
        long[] filled = spare;
        spare = entries;
        entries = filled;
    }

    private void move(int from, int to) {
        spare[to] = entries[from];
        spare[to + 1] = entries[from + 1];
        spare[to + 2] = entries[from + 2];
    }

    /** The changes of one block mostly come in order, so few stretches are left to merge. */
    private void sortWithinKey(int first, int limit) {

        while (stretchEnd(first, limit) < limit) {
            for (int start = first; start < limit; ) {
                int middle = stretchEnd(start, limit);
                int end = stretchEnd(middle, limit);
                merge(start, middle, end);
                start = end;
            }
            System.arraycopy(spare, first, entries, first, limit - first);
        }
    }

    private int stretchEnd(int start, int limit) {
        int end = Math.min(start + WIDTH, limit);
        while (end < limit && !isBefore(end, end - WIDTH)) {
            end += WIDTH;
        }
        return end;
    }

    private void merge(int start, int middle, int end) {
        int left = start;
        int right = middle;
        for (int to = start; to < end; to += WIDTH) {
            if (left == middle || (right < end && isBefore(right, left))) {
                move(right, to);
                right += WIDTH;
            } else {
                move(left, to);
                left += WIDTH;
            }
        }
    }

    private boolean isBefore(int a, int b) {
        return entries[a + 1] != entries[b + 1] ? entries[a + 1] < entries[b + 1] : entries[a + 2] < entries[b + 2];
    }
}
