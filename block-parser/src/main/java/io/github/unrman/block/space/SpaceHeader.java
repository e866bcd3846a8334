package io.github.unrman.block.space;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;

/** Block 2 of a locally managed datafile. Source: real 11.2 datafiles. */
public record SpaceHeader(int relativeNumber, long blocksPerBit, long fileBlocks) {
    public static final int BLOCK_NUMBER = 2;

    public static SpaceHeader read(Block block) {
        int type = CacheHeader.type(block);
        Expect.that(type == BlockType.SPACE_HEADER, "it is not a space header, by its type", type);
        return new SpaceHeader(block.i32(20), block.u32(24), block.u32(28));
    }
}
