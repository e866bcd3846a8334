package io.github.unrman.testdata.storage;

import java.util.SplittableRandom;

/**
 * How a tablespace hands out its blocks.
 *
 * @param assm bitmaps rather than freelists in its segments
 * @param uniformBlocks the size of every extent, or 0 for extents that grow with the segment
 * @param firstBlock the lowest block to hand out; a long stretch before it is left as a hole in the file
 * @param mapsInsideExtents whether a freelist segment's extent includes the map block that it starts with
 */
public record SpaceLayout(
        boolean assm, int uniformBlocks, int firstBlock, boolean encrypted, boolean mapsInsideExtents, long seed) {
    /** The blocks that one bit of the space bitmap stands for. */
    int unit() {
        return uniformBlocks == 0 ? 8 : uniformBlocks;
    }

    /** The steps are those of AUTOALLOCATE with 8K blocks. */
    int extentBlocks(int index) {
        if (uniformBlocks != 0) {
            return uniformBlocks;
        }
        return index < 16 ? 8 : index < 79 ? 128 : index < 199 ? 1024 : 8192;
    }

    /** The same numbers for the same subject, whatever was drawn before. */
    SplittableRandom random(long subject) {
        return new SplittableRandom(seed * 1_000_003 + subject);
    }
}
