package io.github.unrman.block.space;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import java.util.ArrayList;
import java.util.List;

/**
 * One link in a segment's chain of extent lists.
 *
 * @param nextRdba the block with the next link, or 0
 */
public record ExtentMap(int dataObjectId, int nextRdba, List<Extent> extents) {
    private static final int NEXT = 4;
    private static final int DATA_OBJECT_ID = 8;
    private static final int ENTRIES = 16;
    private static final int ENTRY_SIZE = 8;

    public static boolean isMapBlock(Block block) {
        int type = CacheHeader.type(block);
        return type == BlockType.MSSM_EXTENT_MAP || type == BlockType.ASSM_EXTENT_MAP;
    }

    /** Reads a block that continues a segment header's map. */
    public static ExtentMap read(Block block) {
        Expect.that(isMapBlock(block), "it is not an extent map, by its type", CacheHeader.type(block));
        return read(block, CacheHeader.SIZE);
    }

    static ExtentMap read(Block block, int at) {
        long count = block.u32(at);
        Expect.that(count <= block.size() / ENTRY_SIZE, "its extent count is too large", count);
        List<Extent> extents = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int entry = at + ENTRIES + ENTRY_SIZE * i;
            extents.add(new Extent(block.i32(entry), block.u32(entry + 4)));
        }
        return new ExtentMap(block.i32(at + DATA_OBJECT_ID), block.i32(at + NEXT), extents);
    }
}
