package io.github.unrman.block.data;

import io.github.unrman.block.Block;

/**
 * One transaction's mark on a block. Source: real blocks of 10g to 26ai.
 *
 * @param scnWrap the high part of the commit SCN once cleaned out, and until then a free-space credit
 */
public record ItlEntry(Xid xid, Uba uba, int flags, int lockCount, int scnWrap, long scnBase) {
    public static final int SIZE = 24;
    public static final int CLEANED_OUT = 0x8000;
    public static final int COMMITTED = 0x2000;

    private static final int WIDE_SCN = 0x8000;

    public static ItlEntry read(Block block, int at) {
        int word = block.u16(at + 16);
        return new ItlEntry(
                Xid.read(block, at),
                Uba.read(block, at + 8),
                word & 0xF000,
                word & 0x0FFF,
                block.u16(at + 18),
                block.u32(at + 20));
    }

    /** Whether the entry here is unused or shows a commit, told without making an object. */
    static boolean isClosed(Block block, int at) {
        return (block.u16(at + 16) & (CLEANED_OUT | COMMITTED)) != 0 || (block.i32(at) | block.i32(at + 4)) == 0;
    }

    public boolean isUnused() {
        return xid.undoSegment() == 0 && xid.slot() == 0 && xid.wrap() == 0;
    }

    /** Whether the block itself shows that the transaction committed. */
    public boolean isCommitted() {
        return (flags & (CLEANED_OUT | COMMITTED)) != 0;
    }

    /** Whether {@link #commitScn} is only a bound that the true one does not exceed. */
    public boolean isUpperBound() {
        return (flags & CLEANED_OUT) != 0 && ((flags & COMMITTED) != 0 || hasUnknownWrap());
    }

    /** The SCN of a committed entry. Before cleanout only its low part is stored, and the block's SCN gives the rest. */
    public long commitScn(long blockScn) {
        if ((flags & CLEANED_OUT) == 0) {
            return blockScn + (int) (scnBase - blockScn);
        }
        // From 12.2 the wrap has moved to the bits that count locks until cleanout.
        long wrap = (scnWrap & WIDE_SCN) == 0 ? scnWrap : (scnWrap & ~WIDE_SCN) | lockCount;
        return hasUnknownWrap() ? blockScn : wrap << 32 | scnBase;
    }

    /** No sample shows how a wrap of more than 12 bits is shared between the two fields. */
    private boolean hasUnknownWrap() {
        return scnWrap > WIDE_SCN && lockCount != 0;
    }
}
