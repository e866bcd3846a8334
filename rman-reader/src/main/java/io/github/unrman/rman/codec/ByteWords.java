package io.github.unrman.rman.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Loads and stores of several bytes at once. */
final class ByteWords {
    /** Multiplying a byte by this puts it in all eight places. */
    static final long EVERY_BYTE = 0x0101010101010101L;

    private static final VarHandle BIG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LITTLE = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle BIG_INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private ByteWords() {}

    static int bigEndianInt(byte[] data, int offset) {
        return (int) BIG_INT.get(data, offset);
    }

    /** At least 57 bits from a bit offset, the first one on top. */
    static long bitsAt(byte[] data, int bit) {
        return (long) BIG.get(data, bit >>> 3) << (bit & 7);
    }

    static long get(byte[] data, int offset) {
        return (long) LITTLE.get(data, offset);
    }

    static void set(byte[] data, int offset, long word) {
        LITTLE.set(data, offset, word);
    }
}
