package io.github.unrman.rman.codec;

import io.github.unrman.model.ByteWords;
import java.util.Arrays;

/**
 * Undoes bzip2's first stage, in which four equal bytes are followed by a count of further ones. A block can grow
 * 51-fold here, so it is expanded as it is read.
 */
final class RunExpander {
    private static final int RUN = 4;

    private byte[] block = new byte[0];
    private int length;
    private int at;
    private int literalsEnd;
    private int repeats;
    private byte repeated;

    /** Starts on a block whose array has two words to spare after it. */
    void start(byte[] bytes, int count) {
        block = bytes;
        length = count;
        at = 0;
        repeats = 0;
        literalsEnd = findCount(0);
    }

    /** Returns the count of bytes written, less than {@code wanted} only at the end, and then -1. */
    int read(byte[] plain, int offset, int wanted) {
        int out = offset;
        int end = offset + wanted;
        while (out < end) {
            if (repeats > 0) {
                int count = Math.min(repeats, end - out);
                Arrays.fill(plain, out, out + count, repeated);
                repeats -= count;
                out += count;
            } else if (at < literalsEnd) {
                int count = Math.min(literalsEnd - at, end - out);
                System.arraycopy(block, at, plain, out, count);
                at += count;
                out += count;
            } else if (at < length) {
                repeated = block[at - 1];
                repeats = block[at++] & 0xFF;
                literalsEnd = findCount(at);
            } else {
                return out > offset ? out - offset : -1;
            }
        }
        return wanted;
    }

    /** The index after the next four equal bytes, or the block's length. */
    private int findCount(int from) {
        for (int i = from; i < length - RUN; i += Long.BYTES) {
            long word = ByteWords.get(block, i);
            long differences = (word ^ ByteWords.get(block, i + 1))
                    | (word ^ ByteWords.get(block, i + 2))
                    | (word ^ ByteWords.get(block, i + 3));
            long zeroBytes = (differences - ByteWords.ONES) & ~differences & ByteWords.TOP_BITS;
            if (zeroBytes != 0) {
                return Math.min(i + Long.numberOfTrailingZeros(zeroBytes) / Byte.SIZE + RUN, length);
            }
        }
        return length;
    }
}
