package io.github.unrman.block;

/** System change numbers in their eight-byte form. Source: real file headers and redo of 11.2 to 23ai. */
public final class Scn {
    /** The stored "none", which is later than every SCN. */
    public static final long NONE = Long.MAX_VALUE;

    private static final int WIDE = 0x8000;

    private Scn() {}

    public static long read(Block block, int at) {
        long base = block.u32(at);
        long first = block.u16(at + 4);
        if (base == 0xFFFF_FFFFL && first == 0xFFFF) {
            return NONE;
        }
        // Before 12.2 the last two bytes are junk.
        return (first & WIDE) == 0 ? first << 32 | base : (first & ~WIDE) << 48 | (long) block.u16(at + 6) << 32 | base;
    }
}
