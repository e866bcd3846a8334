package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A block size and byte order, and the cache header, tail and checksum that make a block valid. */
record BlockFormat(int size, ByteOrder order) {
    static final int TYPE = 0;
    static final int ADDRESS = 4;
    static final int FLAGS = 15;
    static final int CHECKSUM = 16;
    static final int CACHE_HEADER_BYTES = 20;
    static final int TAIL_BYTES = 4;
    static final int HAS_CHECKSUM = 0x04;
    static final int BLOCK_NUMBER_BITS = 22;

    private static final int FORMAT = 1;
    static final int SCN_BASE = 8;
    private static final int SCN_WRAP = 12;
    private static final int SEQUENCE = 14;

    private static final int ZERO_ADDRESS = 0xFFC00000;
    private static final int ZERO_BLOCK_SIZE = 20;
    private static final int ZERO_BLOCK_COUNT = 24;
    private static final int ZERO_MAGIC = 28;
    private static final int MAGIC = 0x7A7B7C7D;
    static final int ZERO_FIELD_BYTES = 32;

    /** The format that the start of a file's block 0 declares. */
    static BlockFormat declaredBy(ByteBuffer zero, String file) {
        if (zero.getInt(ZERO_MAGIC) != MAGIC
                && zero.order(ByteOrder.LITTLE_ENDIAN).getInt(ZERO_MAGIC) != MAGIC) {
            throw new IllegalArgumentException(file + " does not start with Oracle's block 0");
        }
        return new BlockFormat(zero.getInt(ZERO_BLOCK_SIZE), zero.order());
    }

    ByteBuffer allocate() {
        return ByteBuffer.allocate(size).order(order);
    }

    ByteBuffer newBlock(int type, int address) {
        return allocate()
                .put(TYPE, (byte) type)
                .put(FORMAT, formatByte())
                .putInt(ADDRESS, address)
                .put(SEQUENCE, (byte) 1)
                .put(FLAGS, (byte) HAS_CHECKSUM);
    }

    ByteBuffer blockZero(int blocksAfter) {
        return withChecksum(allocate()
                .put(FORMAT, formatByte())
                .putInt(ADDRESS, ZERO_ADDRESS)
                .putInt(ZERO_BLOCK_SIZE, size)
                .putInt(ZERO_BLOCK_COUNT, blocksAfter)
                .putInt(ZERO_MAGIC, MAGIC));
    }

    /** Gives a block its tail and checksum. */
    static ByteBuffer sealed(ByteBuffer block) {
        int tail = (block.getInt(SCN_BASE) << 16) | (type(block) << 8) | (block.get(SEQUENCE) & 0xFF);
        return withChecksum(block.putInt(block.capacity() - TAIL_BYTES, tail));
    }

    static ByteBuffer withChecksum(ByteBuffer block) {
        block.putShort(CHECKSUM, (short) 0);
        long sum = 0;
        for (int at = 0; at < block.capacity(); at += Long.BYTES) {
            sum ^= block.getLong(at);
        }
        return block.putShort(CHECKSUM, (short) (sum ^ (sum >>> 16) ^ (sum >>> 32) ^ (sum >>> 48)));
    }

    static void write(ByteBuffer block, OutputStream out) throws IOException {
        out.write(block.array(), block.arrayOffset(), block.capacity());
    }

    static boolean hasChecksum(ByteBuffer block) {
        return (block.get(FLAGS) & HAS_CHECKSUM) != 0;
    }

    static int type(ByteBuffer block) {
        return block.get(TYPE) & 0xFF;
    }

    static long scn(ByteBuffer block) {
        return ((long) block.getChar(SCN_WRAP) << 32) | Integer.toUnsignedLong(block.getInt(SCN_BASE));
    }

    /** 0x22 for 512 bytes, and 0x20 more for each doubling. */
    private byte formatByte() {
        return (byte) (((Integer.numberOfTrailingZeros(size) - 8) << 5) | 0x02);
    }
}
