package io.github.unrman.decoder.segment;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.Extent;

/**
 * Where the blocks of an index may be.
 *
 * @param scn of the segment header, or 0 if it was recovered
 */
public record IndexSpace(int root, BlockSet blocks, long scn) {

    /** By its header. The root is the first block after the segment's own metadata. */
    public static IndexSpace stored(BlockSource source, SegmentRef segment) {
        ExtentList list = ExtentList.read(source, segment);
        BlockSet all = new BlockSet();
        for (Extent extent : list.extents()) {
            Datafile file = segment.tablespace().find(extent.rdba());
            if (file != null) {
                all.add(new BlockRange(file.number(), file.header().blockNumber(extent.rdba()), extent.blocks()));
            }
        }
        return new IndexSpace(IndexMapper.rootOf(segment, list), all, list.scn());
    }
}
