package io.github.unrman.rman.codec;

import java.util.Arrays;

/**
 * Undoes KGC's transform, which stably sorts each byte by the two that follow it. Going back to front, the byte before
 * a pair is in the last unused row of that pair.
 */
final class InverseSchindler {
    /** A check at every step would be mispredicted more often than it pays. */
    private static final int STEPS_BETWEEN_RUN_CHECKS = 128;

    /**
     * By pair, second byte on top: its last unused row, over that row's byte. Holding the byte here leaves one load
     * between a step and the next, where there would be two.
     */
    private final int[] cursors = new int[1 << 16];

    /** Writes as many plain bytes as there are sorted ones, given the first two. */
    void invert(MoveToFrontStage sorted, int firstByte, int secondByte, byte[] plain) {
        int start = (secondByte << 8) | firstByte;
        countPairs(sorted.bytes(), sorted.counts());
        int startRows = cursors[start];
        placeCursors(sorted.bytes(), sorted.counts());
        int spentRow = (cursors[start] >> 8) - startRows;
        walk(sorted.bytes(), sorted.length(), start, plain);
        // Every pair is entered as often as it has rows, so only the starting pair can be the first to run out.
        MalformedStream.check(cursors[start] >> 8 == spentRow, "the sorted bytes are of no block");
    }

    /** Rows are grouped by the byte that follows them, so a row's byte and its group make a pair of the plain block. */
    private void countPairs(byte[] sorted, int[] counts) {
        Arrays.fill(cursors, 0);
        int row = 0;
        for (int second = 0; second < 256; second++) {
            int end = row + counts[second];
            for (; row + Long.BYTES <= end; row += Long.BYTES) {
                countEight(second << 8, Words.get(sorted, row));
            }
            for (; row < end; row++) {
                cursors[(second << 8) | (sorted[row] & 0xFF)]++;
            }
        }
    }

    private void countEight(int group, long bytes) {
        if (bytes == Long.rotateLeft(bytes, 8)) {
            cursors[group | ((int) bytes & 0xFF)] += Long.BYTES;
        } else {
            for (int shift = 0; shift < Long.SIZE; shift += 8) {
                cursors[group | ((int) (bytes >>> shift) & 0xFF)]++;
            }
        }
    }

    private void placeCursors(byte[] sorted, int[] counts) {
        int[] lastRows = new int[256];
        lastRows[0] = -1;
        for (int first = 1; first < 256; first++) {
            lastRows[first] = lastRows[first - 1] + counts[first - 1];
        }
        for (int pair = 0; pair < cursors.length; pair++) {
            lastRows[pair & 0xFF] += cursors[pair];
            cursors[pair] = cursor(sorted, lastRows[pair & 0xFF]);
        }
    }

    private void walk(byte[] sorted, int length, int start, byte[] plain) {
        int pair = start;
        for (int left = length; left > 0; ) {
            if (pair >>> 8 == (pair & 0xFF)) {
                left -= takeRun(sorted, pair, plain, left);
            }
            int stop = Math.max(left - STEPS_BETWEEN_RUN_CHECKS, 0);
            pair = step(sorted, pair, plain, left, stop);
            left = stop;
        }
    }

    private int step(byte[] sorted, int start, byte[] plain, int left, int stop) {
        int pair = start;
        for (int at = left - 1; at >= stop; at--) {
            int cursor = cursors[pair];
            cursors[pair] = cursor(sorted, (cursor >> 8) - 1);
            plain[at] = (byte) cursor;
            pair = ((pair & 0xFF) << 8) | (cursor & 0xFF);
        }
        return pair;
    }

    /** Inside a run, such as a block's free space, the pair stays the same and its rows are used one after another. */
    private int takeRun(byte[] sorted, int pair, byte[] plain, int left) {
        long run = (pair & 0xFF) * Words.EVERY_BYTE;
        int row = cursors[pair] >> 8;
        int most = Math.min(row + 1, left);
        int taken = 0;
        while (taken + Long.BYTES <= most && Words.get(sorted, row + 1 - taken - Long.BYTES) == run) {
            taken += Long.BYTES;
            Words.set(plain, left - taken, run);
        }
        cursors[pair] = cursor(sorted, row - taken);
        return taken;
    }

    private static int cursor(byte[] sorted, int row) {
        return (row << 8) | (row < 0 ? 0 : sorted[row] & 0xFF);
    }
}
