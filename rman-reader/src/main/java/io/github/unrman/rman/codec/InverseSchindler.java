package io.github.unrman.rman.codec;

import java.util.Arrays;

/**
 * Undoes KGC's transform, which stably sorts each byte by the two that follow it. Going back to front, the byte before
 * a pair is in the last unused row of that pair.
 */
final class InverseSchindler {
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
            for (int end = row + counts[second]; row < end; row++) {
                cursors[(second << 8) | (sorted[row] & 0xFF)]++;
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
        for (int at = length - 1; at >= 0; at--) {
            int cursor = cursors[pair];
            cursors[pair] = cursor(sorted, (cursor >> 8) - 1);
            plain[at] = (byte) cursor;
            pair = ((pair & 0xFF) << 8) | (cursor & 0xFF);
        }
    }

    private static int cursor(byte[] sorted, int row) {
        return (row << 8) | (row < 0 ? 0 : sorted[row] & 0xFF);
    }
}
