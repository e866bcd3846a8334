package io.github.unrman.rman.codec;

import io.github.unrman.model.ByteWords;
import java.util.Arrays;

/**
 * Undoes KGC's transform, which stably sorts each byte by the two that follow it. Going back to front, the byte before
 * a pair is in the last unused row of that pair. As an index, a pair has its second byte on top.
 */
final class InverseSchindler {
    /** A check at every step would be mispredicted more often than it pays. */
    private static final int STEPS_BETWEEN_RUN_CHECKS = 128;

    private static final int PAIRS = 1 << 16;

    /** By pair: its last unused row. Until {@link #placeRows}, its count of rows. */
    private final int[] rows = new int[PAIRS];

    /** By pair: the pair to which that row leads. Worked out ahead, so that a step waits for one load only. */
    private final char[] pairsBefore = new char[PAIRS];

    /** Writes as many plain bytes as there are sorted ones, given the first two. */
    void invert(MoveToFrontStage sorted, int firstByte, int secondByte, byte[] plain) {
        int start = (secondByte << 8) | firstByte;
        countPairs(sorted.bytes(), sorted.counts());
        int startRows = rows[start];
        placeRows(sorted.bytes(), sorted.counts());
        int spentRow = rows[start] - startRows;
        walk(sorted.bytes(), sorted.length(), start, plain);
        // Every pair is entered as often as it has rows, so only the starting pair can be the first to run out.
        StreamGuard.check(rows[start] == spentRow, "the sorted bytes are of no block");
    }

    /** Rows are grouped by the byte that follows them, so a row's byte and its group make a pair of the plain block. */
    private void countPairs(byte[] sorted, int[] counts) {
        Arrays.fill(rows, 0);
        int row = 0;
        for (int second = 0; second < 256; second++) {
            int end = row + counts[second];
            for (; row + Long.BYTES <= end; row += Long.BYTES) {
                countEight(second << 8, ByteWords.get(sorted, row));
            }
            for (; row < end; row++) {
                rows[(second << 8) | (sorted[row] & 0xFF)]++;
            }
        }
    }

    private void countEight(int group, long bytes) {
        if (bytes == Long.rotateLeft(bytes, 8)) {
            rows[group | ((int) bytes & 0xFF)] += Long.BYTES;
        } else {
            for (int shift = 0; shift < Long.SIZE; shift += 8) {
                rows[group | ((int) (bytes >>> shift) & 0xFF)]++;
            }
        }
    }

    private void placeRows(byte[] sorted, int[] counts) {
        int[] lastRows = new int[256];
        lastRows[0] = -1;
        for (int first = 1; first < 256; first++) {
            lastRows[first] = lastRows[first - 1] + counts[first - 1];
        }
        for (int pair = 0; pair < PAIRS; pair++) {
            lastRows[pair & 0xFF] += rows[pair];
            setRow(sorted, pair, lastRows[pair & 0xFF]);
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
            int before = pairsBefore[pair];
            setRow(sorted, pair, rows[pair] - 1);
            plain[at] = (byte) before;
            pair = before;
        }
        return pair;
    }

    /** Inside a run, such as a block's free space, the pair stays the same and its rows are used one after another. */
    private int takeRun(byte[] sorted, int pair, byte[] plain, int left) {
        long run = (pair & 0xFF) * ByteWords.ONES;
        int row = rows[pair];
        int most = Math.min(row + 1, left);
        int taken = 0;
        while (taken + Long.BYTES <= most && ByteWords.get(sorted, row + 1 - taken - Long.BYTES) == run) {
            taken += Long.BYTES;
            ByteWords.put(plain, left - taken, run);
        }
        setRow(sorted, pair, row - taken);
        return taken;
    }

    private void setRow(byte[] sorted, int pair, int row) {
        rows[pair] = row;
        pairsBefore[pair] = (char) ((pair << 8) | (row < 0 ? 0 : sorted[row] & 0xFF));
    }
}
