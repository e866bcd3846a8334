package io.github.unrman.testdata.block;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The frame around every block of one file: cache header, tail and checksum.
 *
 * @param wideScn whether SCNs carry the marker bit of 12.2 and later
 */
public record BlockFormat(int size, ByteOrder order, boolean wideScn) {
    public static final int HEADER_BYTES = 20;
    public static final int TAIL_BYTES = 4;
    public static final int FLAGS = 15;

    private static final int SCN_TOP = 2;
    private static final int ADDRESS = 4;
    private static final int SCN_BASE = 8;
    private static final int SCN_WRAP = 12;
    private static final int SEQUENCE = 14;
    private static final int CHECKSUM = 16;
    private static final int NEW = 0x01;
    private static final int HAS_CHECKSUM = 0x04;
    private static final int WIDE_MARKER = 0x8000;
    /** What 11.2 files really hold in the unused word of an SCN. */
    private static final short SCN_JUNK = 0x0969;

    public BlockFormat {
        if (Integer.bitCount(size) != 1 || size < 2048 || size > 32768) {
            throw new IllegalArgumentException("no such block size: " + size);
        }
    }

    /** A whole, sealed block. */
    public ByteBuffer build(int type, int address, long scn, BlockBody body) {
        ByteBuffer block = blank(type, address);
        setScn(block, scn);
        block.put(SEQUENCE, (byte) (1 + scn % 3));
        block.put(FLAGS, (byte) (type == BlockType.NEVER_USED ? NEW | HAS_CHECKSUM : HAS_CHECKSUM));
        body.fill(block, scn);
        seal(block);
        return block.clear();
    }

    public ByteBuffer neverUsed(int number) {
        return build(BlockType.NEVER_USED, number, 0, (block, scn) -> {});
    }

    /** Block 0 of a file of {@code blocks} further blocks. It has no tail. */
    public ByteBuffer blockZero(int blocks) {
        ByteBuffer block = blank(0, 0xFFC00000);
        block.putInt(20, size).putInt(24, blocks).putInt(28, 0x7A7B7C7D);
        putChecksum(block);
        return block;
    }

    /** Makes the tail and the checksum agree with the rest of the block. */
    public void seal(ByteBuffer block) {
        int tail = block.getInt(SCN_BASE) << 16 | (block.get(0) & 0xFF) << 8 | (block.get(SEQUENCE) & 0xFF);
        block.putInt(size - TAIL_BYTES, tail);
        if ((block.get(FLAGS) & HAS_CHECKSUM) != 0) {
            putChecksum(block);
        }
    }

    /** Oracle's checksum, over a multiple of eight bytes. */
    public static short xorOfWords(ByteBuffer bytes, int from, int to) {
        long sum = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            sum ^= bytes.getLong(at);
        }
        return (short) (sum ^ sum >>> 16 ^ sum >>> 32 ^ sum >>> 48);
    }

    public static long scnOf(ByteBuffer block) {
        return (long) block.getChar(SCN_TOP) << 48
                | (long) block.getChar(SCN_WRAP) << 32
                | Integer.toUnsignedLong(block.getInt(SCN_BASE));
    }

    public static void setScn(ByteBuffer block, long scn) {
        block.putShort(SCN_TOP, (short) (scn >>> 48));
        block.putInt(SCN_BASE, (int) scn).putShort(SCN_WRAP, (short) (scn >>> 32));
    }

    /** An SCN in its eight-byte form. */
    public void putScn(ByteBuffer block, int offset, long scn) {
        block.putInt(offset, (int) scn);
        block.putShort(offset + 4, (short) (wideScn ? WIDE_MARKER | scn >>> 48 : scn >>> 32));
        block.putShort(offset + 6, wideScn ? (short) (scn >>> 32) : SCN_JUNK);
    }

    /** The two words of a cleaned ITL entry before its SCN base. From 12.2 the wrap takes the lock count's place. */
    public void putCleanedItl(ByteBuffer block, int offset, int flags, long scn) {
        int wrap = (int) (scn >>> 32);
        block.putShort(offset, (short) (wideScn ? flags | (wrap & 0x0FFF) : flags));
        block.putShort(offset + 2, (short) (wideScn ? WIDE_MARKER | wrap >>> 12 : wrap));
    }

    private ByteBuffer blank(int type, int address) {
        int format = (Integer.numberOfTrailingZeros(size) - 8) << 5 | 2;
        ByteBuffer block = ByteBuffer.allocate(size).order(order);
        return block.put(0, (byte) type).put(1, (byte) format).putInt(ADDRESS, address);
    }

    private void putChecksum(ByteBuffer block) {
        block.putShort(CHECKSUM, (short) 0);
        block.putShort(CHECKSUM, xorOfWords(block, 0, size));
    }
}
