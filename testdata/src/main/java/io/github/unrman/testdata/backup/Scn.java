package io.github.unrman.testdata.backup;

import java.nio.ByteBuffer;

/** The two 8-byte forms of an SCN. */
final class Scn {
    private static final int WIDE = 0x8000;

    private Scn() {}

    static boolean isWide(ByteBuffer block, int at) {
        return (block.getChar(at + 4) & WIDE) != 0;
    }

    static long read(ByteBuffer block, int at) {
        long first = block.getChar(at + 4);
        long high = isWide(block, at) ? ((first & ~WIDE) << 16) | block.getChar(at + 6) : first;
        return (high << 32) | Integer.toUnsignedLong(block.getInt(at));
    }

    /** In the narrow form the last two bytes mean nothing, and Oracle leaves junk in them. */
    static void write(ByteBuffer block, int at, long scn, boolean wide, int junk) {
        boolean marked = wide && scn != 0;
        block.putInt(at, (int) scn)
                .putShort(at + 4, (short) (marked ? WIDE | (scn >>> 48) : scn >>> 32))
                .putShort(at + 6, (short) (wide ? scn >>> 32 : junk));
    }
}
