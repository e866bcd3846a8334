package io.github.unrman.decoder.segment;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.Datafile;

/**
 * The blocks that carry one data object id, current or not.
 *
 * @param unprovenLoads the table blocks that look as a direct load leaves them, whether it committed or failed
 * @param bitmaps its first-level bitmaps
 */
public record ObjectBlocks(BlockSet tableBlocks, BlockSet unprovenLoads, BlockSet bitmaps) {
    static ObjectBlocks empty() {
        return new ObjectBlocks(new BlockSet(), new BlockSet(), new BlockSet());
    }

    void addTableBlock(Datafile file, long number, Block block) {
        tableBlocks.add(file.number(), number);
        if (TransactionHeader.showsOnlyALoad(block)) {
            unprovenLoads.add(file.number(), number);
        }
    }

    void addAll(ObjectBlocks other) {
        tableBlocks.addAll(other.tableBlocks);
        unprovenLoads.addAll(other.unprovenLoads);
        bitmaps.addAll(other.bitmaps);
    }
}
