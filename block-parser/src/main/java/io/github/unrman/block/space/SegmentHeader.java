package io.github.unrman.block.space;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import java.util.List;

/**
 * The first block of a segment's metadata. Source: real 11.2 and 12.1 headers, all in 8K blocks.
 *
 * @param bitmapped whether space is managed by bitmaps (ASSM) rather than free lists (MSSM)
 * @param lowMark every block below it is formatted; without bitmaps it is the high mark
 * @param highMark no block at or above it holds rows
 * @param nextMaps what may be the address of the first map block; sources disagree on its place in a bitmapped header
 * @param segmentType what a bitmapped segment holds, and 0 in other headers
 */
public record SegmentHeader(
        boolean bitmapped,
        long extentCount,
        long blockCount,
        HighWaterMark lowMark,
        HighWaterMark highMark,
        ExtentMap map,
        List<Integer> nextMaps,
        int segmentType) {
    public static final int TABLE = 1;
    public static final int INDEX = 2;
    public static final int LOB = 3;

    public static final int EXTENT_COUNT = 36;
    public static final int BLOCK_COUNT = 40;
    public static final int HIGH_MARK = 48;
    public static final int LOW_MARK = 92;
    public static final int SEGMENT_TYPE = 208;
    public static final int MSSM_MAP = 92;
    public static final int ASSM_MAP = 264;
    private static final int ASSM_OTHER_NEXT_MAP = 260;

    public static boolean is(Block block) {
        int type = CacheHeader.type(block);
        return type == BlockType.ASSM_SEGMENT_HEADER
                || type == BlockType.MSSM_SEGMENT_HEADER
                || type == BlockType.MSSM_SEGMENT_HEADER_WITH_GROUPS;
    }

    public static SegmentHeader read(Block block) {
        Expect.that(is(block), "it is not a segment header, by its type", CacheHeader.type(block));
        boolean bitmapped = CacheHeader.type(block) == BlockType.ASSM_SEGMENT_HEADER;
        ExtentMap map = ExtentMap.read(block, bitmapped ? ASSM_MAP : MSSM_MAP);
        return new SegmentHeader(
                bitmapped,
                block.u32(EXTENT_COUNT),
                block.u32(BLOCK_COUNT),
                HighWaterMark.read(block, bitmapped ? LOW_MARK : HIGH_MARK),
                HighWaterMark.read(block, HIGH_MARK),
                map,
                bitmapped ? List.of(map.nextRdba(), block.i32(ASSM_OTHER_NEXT_MAP)) : List.of(map.nextRdba()),
                bitmapped ? block.i32(SEGMENT_TYPE) : 0);
    }

    public int dataObjectId() {
        return map.dataObjectId();
    }
}
