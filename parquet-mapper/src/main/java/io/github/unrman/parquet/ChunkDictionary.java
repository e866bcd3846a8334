package io.github.unrman.parquet;

import java.util.Arrays;

/** The distinct values of one column chunk, found by their keys. It gives up as soon as it does not pay. */
final class ChunkDictionary {
    /** An odd multiplier that spreads a key's bits upwards: 2^64 over the golden ratio. */
    static final long SCRAMBLE = 0x9e3779b97f4a7c15L;

    /** Values are looked up this many at a time, and the limits checked in between. */
    static final int STEP = 1024;

    private static final int MAX_ENTRIES = 1 << 15;
    /** Draws from d values repeat about STEP / 2d of the first step, so rarer repeats mean over 16,000 values. */
    private static final int VALUES_PER_REPEAT = 32;
    /** Only keys that were made to collide take this many probes. */
    private static final int MAX_PROBES = 128;

    private final PageValues entries;
    private final int maxBytes;
    private long[] entryKeys = new long[0];
    /** Each slot is an entry's id plus one, or zero. At most a quarter are in use. */
    private char[] slots = new char[0];

    ChunkDictionary(PageValues entries, int maxBytes) {
        this.entries = entries;
        this.maxBytes = maxBytes;
    }

    PageValues entries() {
        return entries;
    }

    /**
     * Finds the id of each value, adding those that are new. On false the entries are as they were before, and the
     * dictionary takes no more pages.
     */
    boolean lookUp(PageValues page, char[] ids, long[] keys) {
        int before = entries.count;
        boolean pays = page.byteSize() <= maxBytes;
        for (int from = 0; pays && from < page.count; from += STEP) {
            int to = Math.min(page.count, from + STEP);
            reserve(to - from);
            page.keys(from, to, keys);
            pays = assignIds(page, from, to, keys, ids)
                    && entries.count <= MAX_ENTRIES
                    && entries.byteSize() <= maxBytes
                    && (before > 0 || to - entries.count > to / VALUES_PER_REPEAT)
                    && page.matches(from, to, ids, entries);
        }
        if (!pays) {
            entries.truncate(before);
        }
        return pays;
    }

    private boolean assignIds(PageValues page, int from, int to, long[] keys, char[] ids) {
        char[] table = slots;
        long[] known = entryKeys;
        int shift = shift();
        for (int i = from; i < to; i++) {
            long key = keys[i - from];
            int slot = (int) ((key * SCRAMBLE) >>> shift);
            int id = table[slot] - 1;
            if (id < 0 || known[id] != key) {
                id = probe(page, i, key, slot);
                if (id < 0) {
                    return false;
                }
            }
            ids[i] = (char) id;
        }
        return true;
    }

    /** The id of a value that is not in its first slot, or -1 if the search takes too long. */
    private int probe(PageValues page, int index, long key, int firstSlot) {
        for (int probes = 0; probes < MAX_PROBES; probes++) {
            int slot = (firstSlot + probes) & (slots.length - 1);
            if (slots[slot] == 0) {
                entryKeys[entries.count] = key;
                entries.addOne(page, index);
                slots[slot] = (char) entries.count;
            }
            if (entryKeys[slots[slot] - 1] == key) {
                return slots[slot] - 1;
            }
        }
        return -1;
    }

    private int shift() {
        return Long.numberOfLeadingZeros(slots.length - 1L);
    }

    private void reserve(int more) {
        int needed = entries.count + more;
        if (needed <= entryKeys.length) {
            return;
        }
        entryKeys = Arrays.copyOf(entryKeys, Integer.highestOneBit(2 * needed - 1));
        slots = new char[4 * entryKeys.length];
        int shift = shift();
        for (int id = 0; id < entries.count; id++) {
            int slot = (int) ((entryKeys[id] * SCRAMBLE) >>> shift);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = (char) (id + 1);
        }
    }
}
