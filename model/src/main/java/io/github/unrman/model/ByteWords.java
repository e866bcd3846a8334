package io.github.unrman.model;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes several bytes at a time. */
public final class ByteWords {
    /** Multiplying a byte by this puts it in all eight places. */
    public static final long ONES = 0x0101010101010101L;

    public static final long TOP_BITS = 0x8080808080808080L;

    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteWords() {}

    /** Eight bytes, the first of them lowest. */
    public static long get(byte[] data, int offset) {
        return (long) LONG.get(data, offset);
    }

    public static int getInt(byte[] data, int offset) {
        return (int) INT.get(data, offset);
    }

    public static long bigEndian(byte[] data, int offset) {
        return Long.reverseBytes(get(data, offset));
    }

    public static int bigEndianInt(byte[] data, int offset) {
        return Integer.reverseBytes(getInt(data, offset));
    }

    /** At least 57 bits from a bit offset, the first one on top. */
    public static long bitsAt(byte[] data, int bit) {
        return bigEndian(data, bit >>> 3) << (bit & 7);
    }

    public static void put(byte[] data, int offset, long word) {
        LONG.set(data, offset, word);
    }

    /** Copies a value, and up to 31 bytes after it. Whole strides spare most branches on its length. */
    public static void copy(byte[] from, int offset, byte[] to, int at, int length) {
        if (length <= 2 * Long.BYTES) {
            put(to, at, get(from, offset));
            put(to, at + Long.BYTES, get(from, offset + Long.BYTES));
        } else {
            System.arraycopy(from, offset, to, at, (length + 31) & -32);
        }
    }

    public static void putInt(byte[] data, int offset, int word) {
        INT.set(data, offset, word);
    }
}
