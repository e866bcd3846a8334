package io.github.unrman.rman.codec;

import java.util.Arrays;

/**
 * Undoes bzip2's transform. Each row links to the row of the byte before it, and following links misses the cache at
 * every step. So many stretches of the chain are walked side by side, which overlaps their misses, and joined afterwards.
 * A stretch starts at each row that is a multiple of {@link #SPACING} and ends at the next such row that it meets.
 */
final class InverseBurrowsWheeler {
    private static final int LANES = 16;
    private static final int SPACING = 512;

    /** By row: the row before it, over its own byte. */
    private int[] links = new int[0];

    /** The bytes of the stretches. Each lane fills its own part, downwards. */
    private byte[] walked = new byte[0];

    // By stretch: where its bytes lie in walked, and the row at which the chain goes on. One not walked is empty.
    private int[] tops = new int[0];
    private int[] bottoms = new int[0];
    private int[] exits = new int[0];

    /** Replaces the sorted bytes with the plain ones. {@code origin} is the row of the last plain byte. */
    void invert(byte[] bytes, int length, int[] counts, int origin) {
        if (links.length < length) {
            allocate(Math.min(bytes.length, Bzip2Decoder.MAX_BLOCK));
        }
        link(bytes, length, counts);
        walkStretches(length);
        join(bytes, length, origin);
    }

    private void allocate(int capacity) {
        links = new int[capacity];
        walked = new byte[capacity];
        tops = new int[capacity / SPACING + 1];
        bottoms = new int[tops.length];
        exits = new int[tops.length];
    }

    private void link(byte[] sorted, int length, int[] counts) {
        int[] next = new int[256];
        for (int value = 0, row = 0; value < 256; row += counts[value++]) {
            next[value] = (row << 8) | value;
        }
        for (int row = 0; row < length; row++) {
            int value = sorted[row] & 0xFF;
            links[row] = next[value];
            next[value] += 1 << 8;
        }
    }

    /** The links are a permutation, so stretches never overlap and no lane takes more than its share of steps. */
    private void walkStretches(int length) {
        Arrays.fill(tops, 0);
        Arrays.fill(bottoms, 0);
        int stretchCount = length / SPACING;
        if (stretchCount < 2 * LANES) {
            return;
        }
        int share = length / LANES;
        int[] rows = new int[LANES];
        int[] stretches = new int[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            stretches[lane] = lane;
            rows[lane] = lane * SPACING;
            tops[lane] = lane * share + share;
        }
        int started = LANES;
        int free = share;
        while (started + LANES <= stretchCount) {
            free--;
            for (int lane = 0; lane < LANES; lane++) {
                int link = links[rows[lane]];
                int at = lane * share + free;
                walked[at] = (byte) link;
                int row = link >>> 8;
                if ((row & (SPACING - 1)) == 0) {
                    bottoms[stretches[lane]] = at;
                    exits[stretches[lane]] = row;
                    stretches[lane] = started;
                    tops[started] = at;
                    row = started++ * SPACING;
                }
                rows[lane] = row;
            }
        }
        for (int lane = 0; lane < LANES; lane++) {
            bottoms[stretches[lane]] = lane * share + free;
            exits[stretches[lane]] = rows[lane];
        }
    }

    /** Follows the chain from the origin, by whole stretches where they were walked and by single rows elsewhere. */
    private void join(byte[] plain, int length, int origin) {
        int row = origin;
        for (int left = length; left > 0; ) {
            int stretch = row / SPACING;
            if (row % SPACING == 0 && tops[stretch] > bottoms[stretch]) {
                int count = Math.min(tops[stretch] - bottoms[stretch], left);
                left -= count;
                System.arraycopy(walked, tops[stretch] - count, plain, left, count);
                row = exits[stretch];
            } else {
                plain[--left] = (byte) links[row];
                row = links[row] >>> 8;
            }
        }
    }
}
