package io.github.unrman.testdata.block;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;

/**
 * An entry of a block's list of interested transactions.
 *
 * @param scn the commit SCN, or {@link #BLOCK_SCN}
 */
public record Itl(
        int undoSegment, int slot, int wrap, int undoBlock, int undoSequence, int undoRecord, int flags, long scn) {
    public static final int BYTES = 24;
    /** Committed, and the row locks are cleared. */
    public static final int CLEANED = 0x8000;
    /** Committed, with the row locks still in place. */
    public static final int COMMITTED = 0x2000;
    /** Stands for the SCN of the block that the entry ends up in. */
    public static final long BLOCK_SCN = -1;

    public static final Itl UNUSED = new Itl(0, 0, 0, 0, 0, 0, 0, 0);
    /** A transaction whose outcome the block does not show. */
    public static final Itl UNDECIDED = new Itl(7, 21, 613, 0x00C000B1, 441, 70, 0, 0);

    /** Some transaction that committed at the block's SCN. */
    public static Itl committed(int flags, SplittableRandom random) {
        return new Itl(
                1 + random.nextInt(10),
                random.nextInt(34),
                100 + random.nextInt(500),
                0x00C00080 + random.nextInt(2000),
                1 + random.nextInt(600),
                1 + random.nextInt(70),
                flags,
                BLOCK_SCN);
    }

    void write(ByteBuffer block, int at, BlockFormat format, int locks, long blockScn) {
        long commit = scn == BLOCK_SCN ? blockScn : scn;
        block.putShort(at, (short) undoSegment).putShort(at + 2, (short) slot).putInt(at + 4, wrap);
        block.putInt(at + 8, undoBlock).putShort(at + 12, (short) undoSequence).put(at + 14, (byte) undoRecord);
        if ((flags & CLEANED) != 0) {
            format.putCleanedItl(block, at + 16, flags, commit);
        } else {
            block.putShort(at + 16, (short) (flags | locks));
        }
        block.putInt(at + 20, (int) commit);
    }
}
