package io.github.unrman.decoder.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes several bytes at a time. */
final class WordAccess {
    static final long ONES = 0x0101010101010101L;
    static final long TOP_BITS = 0x8080808080808080L;

    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private WordAccess() {}

    /** Eight bytes, the first of them lowest. */
    static long get(byte[] data, int offset) {
        return (long) LONG.get(data, offset);
    }

    static int getInt(byte[] data, int offset) {
        return (int) INT.get(data, offset);
    }

    static long bigEndian(byte[] data, int offset) {
        return Long.reverseBytes(get(data, offset));
    }

    static int bigEndianInt(byte[] data, int offset) {
        return Integer.reverseBytes(getInt(data, offset));
    }

    static void put(byte[] data, int offset, long word) {
        LONG.set(data, offset, word);
    }

    static void putInt(byte[] data, int offset, int word) {
        INT.set(data, offset, word);
    }
}
