package io.github.unrman.testdata.block;

import java.nio.ByteBuffer;

/** A block address and a slot, packed in a long. */
public final class RowAddress {
    public static final int BYTES = 6;

    private RowAddress() {}

    public static long of(int block, int slot) {
        return Integer.toUnsignedLong(block) << 16 | slot;
    }

    public static int block(long address) {
        return (int) (address >>> 16);
    }

    public static int slot(long address) {
        return (int) (address & 0xFFFF);
    }

    /** Inside a row an address is big-endian on every platform. */
    public static byte[] bytes(long address) {
        return ByteBuffer.allocate(BYTES)
                .putInt(block(address))
                .putShort((short) slot(address))
                .array();
    }
}
