package io.github.unrman.decoder.redo.sort;

import java.util.Arrays;

/** Collects one thread's entries, and hands them to the {@link Sorter} in sorted runs. */
public final class RunBuffer {
    private static final int WIDTH = Entries.WIDTH;
    private static final int MAX_LENGTH = WIDTH << 17;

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
        // Merges the stretches that are in order already, as the changes of one block are.
        for (boolean sorted = false; !sorted; ) {
            for (int start = 0; start < length; ) {
                int middle = stretchEnd(start);
                int end = stretchEnd(middle);
                merge(start, middle, end);
                sorted = start == 0;
                start = end;
            }
            long[] merged = spare;
            spare = entries;
            entries = merged;
        }
        sorter.addRun(entries, length);
        length = 0;
    }

    private int stretchEnd(int start) {
        int end = Math.min(start + WIDTH, length);
        while (end < length && !isBefore(end, end - WIDTH)) {
            end += WIDTH;
        }
        return end;
    }

    private void merge(int start, int middle, int end) {
        int left = start;
        int right = middle;
        for (int to = start; to < end; to += WIDTH) {
            int from;
            if (left == middle || (right < end && isBefore(right, left))) {
                from = right;
                right += WIDTH;
            } else {
                from = left;
                left += WIDTH;
            }
            spare[to] = entries[from];
            spare[to + 1] = entries[from + 1];
            spare[to + 2] = entries[from + 2];
        }
    }

    private boolean isBefore(int a, int b) {
        if (entries[a] != entries[b]) {
            return entries[a] < entries[b];
        }
        return entries[a + 1] != entries[b + 1] ? entries[a + 1] < entries[b + 1] : entries[a + 2] < entries[b + 2];
    }
}
