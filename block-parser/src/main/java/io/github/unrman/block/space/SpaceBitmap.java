package io.github.unrman.block.space;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;

/**
 * One of the blocks after the space header: a bit for each unit of the file, set while a segment owns it. Source: real
 * 11.2 datafiles.
 */
public record SpaceBitmap(Block block) {
    private static final int FIRST_BLOCK = 24;
    private static final int BITS = 56;

    public static boolean is(Block block) {
        return CacheHeader.type(block) == BlockType.SPACE_BITMAP;
    }

    public long firstBlock() {
        return block.u32(FIRST_BLOCK);
    }

    public boolean isAllocated(int unit) {
        return (block.u8(BITS + unit / 8) >>> unit % 8 & 1) != 0;
    }
}
