package io.github.unrman.redo.sort;

import java.nio.LongBuffer;

/**
 * SortedEntries of three numbers, sorted by key, then order, then value. They are outside the heap, and safe for many
 * threads. An entry is named by its place.
 */
public final class SortedEntries {
    static final int WIDTH = 3;
    static final int BYTES = WIDTH * Long.BYTES;

    private static final int NEAR = 8;
    private static final int PAGE_BITS = 25;
    private static final long PAGE_ENTRIES = 1L << PAGE_BITS;

    private final LongBuffer[] pages;
    private final long size;

    SortedEntries(ScratchFile file, long start, long size) {
        this.size = size;
        pages = new LongBuffer[(int) ((size + PAGE_ENTRIES - 1) >>> PAGE_BITS)];
        for (int page = 0; page < pages.length; page++) {
            long first = page * PAGE_ENTRIES;
            pages[page] = file.map(start + first * BYTES, Math.min(PAGE_ENTRIES, size - first) * BYTES)
                    .asLongBuffer();
        }
    }

    public long size() {
        return size;
    }

    public long key(long entry) {
        return get(entry, 0);
    }

    public long order(long entry) {
        return get(entry, 1);
    }

    public long value(long entry) {
        return get(entry, 2);
    }

    /** Whether there is such an entry, and it has this key. */
    public boolean is(long entry, long key) {
        return entry >= 0 && entry < size && key(entry) == key;
    }

    /** The place of the first entry that is not before this key and order. */
    public long seek(long key, long order) {
        return seek(key, order, 0, size);
    }

    /** The same from a place on, in a time that grows with the distance and not with the size. */
    public long seekFrom(long first, long key, long order) {
        long step = NEAR;
        while (first + step < size && isBefore(first + step, key, order)) {
            step *= NEAR;
        }
        return seek(key, order, first, Math.min(size, first + step));
    }

    private long seek(long key, long order, long low, long high) {
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (isBefore(middle, key, order)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean isBefore(long entry, long key, long order) {
        long found = key(entry);
        return found < key || (found == key && order(entry) < order);
    }

    private long get(long entry, int field) {
        return pages[(int) (entry >>> PAGE_BITS)].get((int) (entry & (PAGE_ENTRIES - 1)) * WIDTH + field);
    }
}
