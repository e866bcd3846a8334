package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;

/**
 * The block before a file's header. Tape and ASM do not keep it, so it is never required. Source: real datafiles; that
 * pieces have one too is recalled.
 */
public final class BlockZero {
    private static final int ADDRESS = 0xFFC00000;
    private static final int MAGIC = 0x7A7B7C7D;
    private static final int BLOCK_SIZE_AT = 20;
    private static final int BLOCKS_AT = 24;
    private static final int MAGIC_AT = 28;

    private BlockZero() {}

    /** Whether the bytes start as a block 0 does, in either byte order. */
    static boolean begins(byte[] start) {
        return start.length >= MAGIC_AT + Integer.BYTES
                && (Block.of(start, false).i32(MAGIC_AT) == MAGIC
                        || Block.of(start, true).i32(MAGIC_AT) == MAGIC);
    }

    /** The count of blocks that follow, or 0 if this is no sound block 0. */
    static long blocks(Block block) {
        boolean sound = block.i32(MAGIC_AT) == MAGIC
                && block.i32(BLOCK_SIZE_AT) == block.size()
                && CacheHeader.computedChecksum(block) == 0;
        return sound ? block.u32(BLOCKS_AT) : 0;
    }

    /** Fills a block of zeros. */
    public static void write(Block block, int formatByte, long blocks) {
        block.data()[block.offset() + CacheHeader.FORMAT] = (byte) formatByte;
        BlockRestorer.put32(block, CacheHeader.RDBA, ADDRESS);
        BlockRestorer.put32(block, BLOCK_SIZE_AT, block.size());
        BlockRestorer.put32(block, BLOCKS_AT, (int) blocks);
        BlockRestorer.put32(block, MAGIC_AT, MAGIC);
        // Block 0 has a checksum but no flag for it.
        int computedChecksum = CacheHeader.computedChecksum(block);
        BlockRestorer.put32(block, CacheHeader.CHECKSUM, block.bigEndian() ? computedChecksum << 16 : computedChecksum);
    }
}
