package io.github.unrman.block.space;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import java.util.ArrayList;
import java.util.List;

/**
 * One link in a segment's chain of extent lists. Source: the headers of real 11.2 and 12.1 segments. Of a map block,
 * only the place of its next pointer and its capacity are published.
 *
 * @param nextRdba the block with the next link, or 0
 */
public record ExtentMap(int dataObjectId, int nextRdba, List<Extent> extents) {
    /** The most bytes that the capacity of a map block leaves between its head and its entries. */
    public static final int MAX_GAP = 24;

    private static final int NEXT = 4;
    private static final int DATA_OBJECT_ID = 8;
    private static final int ENTRIES = 16;
    private static final int ENTRY_SIZE = 8;

    public static boolean isMapBlock(Block block) {
        int type = CacheHeader.type(block);
        return type == BlockType.MSSM_EXTENT_MAP || type == BlockType.ASSM_EXTENT_MAP;
    }

    /** Whether the head of this map block, whose fields have no known order, names the object. */
    public static boolean isMapBlockOf(int dataObjectId, Block block) {
        for (int at = DATA_OBJECT_ID; isMapBlock(block) && at < ENTRIES + MAX_GAP; at += Integer.BYTES) {
            if (block.i32(CacheHeader.SIZE + at) == dataObjectId) {
                return true;
            }
        }
        return false;
    }

    /** Reads a block that continues a segment header's map, supposing this many more bytes before its entries. */
    public static ExtentMap readMapBlock(Block block, int dataObjectId, int gap) {
        Expect.that(
                isMapBlockOf(dataObjectId, block),
                "it is no extent map of the segment, by its type or object",
                CacheHeader.type(block));
        return new ExtentMap(dataObjectId, block.i32(CacheHeader.SIZE + NEXT), extents(block, CacheHeader.SIZE, gap));
    }

    static ExtentMap read(Block header, int at) {
        return new ExtentMap(header.i32(at + DATA_OBJECT_ID), header.i32(at + NEXT), extents(header, at, 0));
    }

    private static List<Extent> extents(Block block, int at, int gap) {
        long count = block.u32(at);
        Expect.that(count <= block.size() / ENTRY_SIZE, "its extent count is too large", count);
        List<Extent> extents = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int entry = at + ENTRIES + gap + ENTRY_SIZE * i;
            extents.add(new Extent(block.i32(entry), block.u32(entry + 4)));
        }
        return extents;
    }
}
