package io.github.unrman.testdata.backup.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Turns a plain block into KGC's symbols: sorted by context, then move-to-front ranks with runs of rank 0. */
final class KgcSymbols {
    static final int ALPHABET = 258;

    private static final char END_OF_BLOCK = 257;
    private static final long EVERY_BYTE = 0x0101_0101_0101_0101L;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private KgcSymbols() {}

    static char[] of(byte[] plain) {
        byte[] front = new byte[256];
        for (int value = 0; value < front.length; value++) {
            front[value] = (byte) value;
        }
        char[] symbols = new char[plain.length + 1];
        int count = 0;
        int run = 0;
        for (byte value : sortedByContext(plain)) {
            if (value == front[0]) {
                run++;
                continue;
            }
            count = putRun(symbols, count, run);
            run = 0;
            symbols[count++] = (char) (moveToFront(front, value) + 1);
        }
        count = putRun(symbols, count, run);
        symbols[count++] = END_OF_BLOCK;
        return Arrays.copyOf(symbols, count);
    }

    /** Returns the rank that the value had. The list's length is a multiple of eight, as it is searched by words. */
    static int moveToFront(byte[] front, byte value) {
        long sought = (value & 0xFF) * EVERY_BYTE;
        for (int at = 0; ; at += Long.BYTES) {
            long differences = (long) WORDS.get(front, at) ^ sought;
            long matches = (differences - EVERY_BYTE) & ~differences & (EVERY_BYTE << 7);
            if (matches != 0) {
                int rank = at + Long.numberOfTrailingZeros(matches) / Byte.SIZE;
                System.arraycopy(front, 0, front, 1, rank);
                front[0] = value;
                return rank;
            }
        }
    }

    /** A run's length in bijective base 2, lowest digit first, with symbols 0 and 1 as the digits 1 and 2. */
    private static int putRun(char[] symbols, int start, int run) {
        int count = start;
        for (int left = run; left > 0; left = (left - 1) >> 1) {
            symbols[count++] = (char) ((left - 1) & 1);
        }
        return count;
    }

    /** A stable counting sort of the bytes by the two that follow each, wrapping at the end. */
    private static byte[] sortedByContext(byte[] plain) {
        byte[] ring = Arrays.copyOf(plain, plain.length + 2);
        System.arraycopy(plain, 0, ring, plain.length, 2);
        int[] starts = new int[65_536 + 1];
        for (int at = 0; at < plain.length; at++) {
            starts[context(ring, at) + 1]++;
        }
        for (int context = 1; context < starts.length; context++) {
            starts[context] += starts[context - 1];
        }
        byte[] sorted = new byte[plain.length];
        for (int at = 0; at < plain.length; at++) {
            sorted[starts[context(ring, at)]++] = ring[at];
        }
        return sorted;
    }

    private static int context(byte[] ring, int at) {
        return ((ring[at + 1] & 0xFF) << 8) | (ring[at + 2] & 0xFF);
    }
}
