package io.github.unrman.rman.codec;

import io.github.unrman.model.ByteWords;
import java.util.Arrays;

/**
 * Turns symbols into the block's sorted bytes, and counts each byte value on the way. Symbols 0 and 1 are the digits
 * 1 and 2 of a run of the front byte, lowest first. Any other is one more than the rank of a byte to bring to the front.
 */
final class MoveToFrontStage {
    /** Room after the bytes, for whole words stored here and loaded by the next stage. */
    private static final int SPARE = 2 * Long.BYTES;

    private static final int VALUES = 256;

    private final int maxLength;

    /** The first eight bytes of the list, the lowest rank lowest. Most ranks touch nothing else. */
    private long head;

    /** The rest of the list, each byte at {@link #VALUES} plus its rank. What lies before them is waste. */
    private final byte[] tail = new byte[2 * VALUES];

    private final int[] counts = new int[VALUES];
    private byte[] bytes = new byte[SPARE];
    private int length;
    private int runDigits;

    MoveToFrontStage(int maxLength) {
        this.maxLength = maxLength;
    }

    /** Starts a block, with the list in the order of the 256 bytes given. */
    void start(byte[] order) {
        head = ByteWords.get(order, 0);
        System.arraycopy(order, 0, tail, VALUES, VALUES);
        Arrays.fill(counts, 0);
        length = 0;
        runDigits = 0;
    }

    void accept(char[] symbols, int count) {
        reserve(length + count * Long.BYTES);
        long front = head;
        int at = length;
        int digits = runDigits;
        for (int i = 0; i < count; i++) {
            int symbol = symbols[i];
            // Runs and ranks alternate unpredictably, so masks stand in for a branch: a run digit is rank 0, repeated.
            int inRun = (symbol - 2) >> 31;
            int rank = (symbol - 1) & ~inRun;
            int repeats = 1 << ((symbol + digits) & inRun);
            digits = (digits + 1) & inRun;
            long value;
            if (rank < Long.BYTES) {
                value = (front >>> (rank * 8)) & 0xFF;
                long kept = -256L << (rank * 8);
                front = (front & kept) | ((front << 8) & ~kept) | value;
            } else {
                value = tail[VALUES + rank] & 0xFF;
                // A copy of fixed length has no branch to mispredict, which outweighs moving some waste.
                System.arraycopy(tail, rank, tail, rank + 1, VALUES);
                tail[VALUES + Long.BYTES] = (byte) (front >>> 56);
                front = (front << 8) | value;
            }
            counts[(int) value] += repeats;
            if (repeats <= Long.BYTES) {
                ByteWords.put(bytes, at, value * ByteWords.ONES);
            } else {
                checkLength(at + repeats);
                reserve(at + repeats + count * Long.BYTES);
                Arrays.fill(bytes, at, at + repeats, (byte) value);
            }
            at += repeats;
        }
        checkLength(at);
        head = front;
        length = at;
        runDigits = digits;
    }

    private void checkLength(int wanted) {
        if (wanted > maxLength) {
            throw new MalformedStream("a block holds more than " + maxLength + " bytes");
        }
    }

    private void reserve(int capacity) {
        if (bytes.length < capacity + SPARE) {
            bytes = Arrays.copyOf(bytes, capacity + capacity / 2 + SPARE);
        }
    }

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    /** How often each byte value occurs. */
    int[] counts() {
        return counts;
    }
}
