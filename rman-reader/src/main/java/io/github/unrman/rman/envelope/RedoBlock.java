package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.redo.LogBlock;

/** The 16-byte header of a redo block, which has a checksum but no tail. Source: a real archived log of 23ai. */
public final class RedoBlock {
    public static final int LARGEST = 4096;

    static final int TYPE = 1;

    private static final int NUMBER = 4;
    private static final int SEQUENCE = 8;

    private RedoBlock() {}

    public static boolean isValid(Block block) {
        return CacheHeader.type(block) == TYPE
                && block.size() <= LARGEST
                && (block.u8(CacheHeader.FORMAT) & 0x1F) == 2
                && (CacheHeader.computedChecksum(block) == 0 || LogBlock.lacksChecksum(block));
    }

    public static int number(Block block) {
        return block.i32(NUMBER);
    }

    public static long sequence(Block block) {
        return block.u32(SEQUENCE);
    }
}
