package io.github.unrman.rman.codec;

import java.util.Arrays;

/**
 * Turns symbols into the block's sorted bytes, and counts each byte value on the way. Symbols 0 and 1 are the digits
 * 1 and 2 of a run of the front byte, lowest first. Any other is one more than the rank of a byte to bring to the front.
 */
final class MoveToFrontStage {
    /** Room after the bytes, for whole words stored here and loaded by the next stage. */
    private static final int SPARE = 2 * Long.BYTES;

    private final int maxLength;

    /** The list, eight bytes to a word, with the lowest rank in the lowest byte. */
    private final long[] list = new long[256 / Long.BYTES];

    private final int[] counts = new int[256];
    private byte[] bytes = new byte[SPARE];
    private int length;
    private int runDigits;

    MoveToFrontStage(int maxLength) {
        this.maxLength = maxLength;
    }

    /** Starts a block, with the list in the order of the 256 bytes given. */
    void start(byte[] order) {
        for (int i = 0; i < list.length; i++) {
            list[i] = Words.get(order, i * Long.BYTES);
        }
        Arrays.fill(counts, 0);
        length = 0;
        runDigits = 0;
    }

    void accept(char[] symbols, int count) {
        reserve(length + count * Long.BYTES);
        long[] words = list;
        long front = words[0];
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
                front = shiftIn(front, value, rank);
            } else {
                int word = rank >>> 3;
                long holder = words[word];
                value = (holder >>> (rank * 8)) & 0xFF;
                long carry = front >>> 56;
                front = (front << 8) | value;
                for (int w = 1; w < word; w++) {
                    long passed = words[w];
                    words[w] = (passed << 8) | carry;
                    carry = passed >>> 56;
                }
                words[word] = shiftIn(holder, carry, rank);
            }
            counts[(int) value] += repeats;
            if (repeats <= Long.BYTES) {
                Words.set(bytes, at, value * Words.EVERY_BYTE);
            } else {
                checkLength(at + repeats);
                reserve(at + repeats + count * Long.BYTES);
                Arrays.fill(bytes, at, at + repeats, (byte) value);
            }
            at += repeats;
        }
        checkLength(at);
        words[0] = front;
        length = at;
        runDigits = digits;
    }

    /** Drops the word's byte at {@code rank} modulo 8, moves those below it up, and puts {@code lowest} under them. */
    private static long shiftIn(long word, long lowest, int rank) {
        long kept = -256L << (rank * 8);
        return (word & kept) | ((word << 8) & ~kept) | lowest;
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
