package io.github.unrman.block.space;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;

/** Tells the blocks that a segment keeps for itself, among its data blocks. Source: real 11.2 segments. */
public final class SegmentMetadata {
    private static final int LEVEL_2_DATA_OBJECT_ID = 104;

    private SegmentMetadata() {}

    /** Whether this is a header, map or bitmap that, as far as its layout is known, belongs to the given object. */
    public static boolean belongsTo(int dataObjectId, Block block) {
        if (SegmentHeader.is(block)) {
            return SegmentHeader.read(block).dataObjectId() == dataObjectId;
        }
        return switch (CacheHeader.type(block)) {
            case BlockType.LEVEL_1_BITMAP -> new Level1Bitmap(block).dataObjectId() == dataObjectId;
            case BlockType.LEVEL_2_BITMAP -> block.i32(LEVEL_2_DATA_OBJECT_ID) == dataObjectId;
            case BlockType.MSSM_EXTENT_MAP, BlockType.ASSM_EXTENT_MAP -> ExtentMap.isMapBlockOf(dataObjectId, block);
            case BlockType.LEVEL_3_BITMAP, BlockType.FREELIST_GROUP -> true;
            default -> false;
        };
    }
}
