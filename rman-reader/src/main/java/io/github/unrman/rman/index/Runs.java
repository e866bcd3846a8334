package io.github.unrman.rman.index;

import java.io.Serializable;
import java.util.Arrays;

/**
 * Where a lane's blocks lie. An exact run has consecutive blocks in consecutive slots. A loose one gives only the
 * lane's first and last block in a window of the piece, which has to be searched. Blocks and slots both rise.
 */
public final class Runs implements Serializable {
    static final int FIELDS = 5;

    private static final long serialVersionUID = 1L;
    private static final int LAST_BLOCK = 1;
    private static final int FIRST_SLOT = 2;
    private static final int LAST_SLOT = 3;
    private static final int EXACT = 4;

    private long[] table;
    private int size;

    Runs(long[] table) {
        this.table = table;
        size = table.length / FIELDS;
    }

    public static Runs exact(long firstBlock, long count, long firstSlot) {
        return new Runs(new long[] {firstBlock, firstBlock + count - 1, firstSlot, firstSlot + count - 1, 1});
    }

    public int size() {
        return size;
    }

    public long firstBlock(int run) {
        return table[run * FIELDS];
    }

    public long lastBlock(int run) {
        return table[run * FIELDS + LAST_BLOCK];
    }

    public long firstSlot(int run) {
        return table[run * FIELDS + FIRST_SLOT];
    }

    public long lastSlot(int run) {
        return table[run * FIELDS + LAST_SLOT];
    }

    public boolean isExact(int run) {
        return table[run * FIELDS + EXACT] != 0;
    }

    /** The first run that does not end before a block, or {@link #size}. */
    public int reachingBlock(long block) {
        return reaching(LAST_BLOCK, block);
    }

    /** The first run that does not end before a slot, or {@link #size}. */
    public int reachingSlot(long slot) {
        return reaching(LAST_SLOT, slot);
    }

    long[] table() {
        return Arrays.copyOf(table, size * FIELDS);
    }

    /** Appends a run, or joins it to the last if it continues that or both lie in one window of 2^windowBits slots. */
    void add(long firstBlock, long lastBlock, long firstSlot, long lastSlot, boolean exact, int windowBits) {
        int last = size - 1;
        boolean continues = size > 0
                && exact
                && isExact(last)
                && firstBlock == lastBlock(last) + 1
                && firstSlot == lastSlot(last) + 1;
        boolean joins = continues || (size > 0 && firstSlot(last) >> windowBits == lastSlot >> windowBits);
        if (!joins) {
            if (size * FIELDS == table.length) {
                table = Arrays.copyOf(table, Math.max(FIELDS, 2 * table.length));
            }
            last = size++;
            table[last * FIELDS] = firstBlock;
            table[last * FIELDS + FIRST_SLOT] = firstSlot;
        }
        table[last * FIELDS + LAST_BLOCK] = lastBlock;
        table[last * FIELDS + LAST_SLOT] = lastSlot;
        table[last * FIELDS + EXACT] = continues || (exact && !joins) ? 1 : 0;
    }

    Runs coarsened(int windowBits) {
        Runs coarse = new Runs(new long[0]);
        for (int run = 0; run < size; run++) {
            coarse.add(firstBlock(run), lastBlock(run), firstSlot(run), lastSlot(run), isExact(run), windowBits);
        }
        return new Runs(coarse.table());
    }

    private int reaching(int field, long value) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (table[middle * FIELDS + field] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
