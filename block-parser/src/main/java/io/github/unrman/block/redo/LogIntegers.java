package io.github.unrman.block.redo;

import io.github.unrman.model.ByteWords;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads integers in a log's byte order with one load each, for callers that have checked the bounds of their record.
 */
record LogIntegers(boolean bigEndian) {
    private static final VarHandle CHAR = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BYTES = 0x00FF_00FF_00FF_00FFL;

    int u16(byte[] data, int at) {
        char value = (char) CHAR.get(data, at);
        return bigEndian ? Character.reverseBytes(value) : value;
    }

    int i32(byte[] data, int at) {
        int value = ByteWords.getInt(data, at);
        return bigEndian ? Integer.reverseBytes(value) : value;
    }

    /** The two bytes that were read as this number, the first of them highest. */
    int asBigEndian(char number) {
        return bigEndian ? number : Character.reverseBytes(number);
    }

    /** The first of them lowest. */
    long fourU16(byte[] data, int at) {
        long word = ByteWords.get(data, at);
        return bigEndian ? ((word >>> Byte.SIZE) & LOW_BYTES) | ((word & LOW_BYTES) << Byte.SIZE) : word;
    }
}
