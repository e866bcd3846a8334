package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.StoredBlock;

/**
 * Blocks in consecutive slots that are like the first but for their SCNs, and whose numbers count up from its number.
 */
record BlockSeries(StoredBlock first, int count, long oldestScn, long newestScn) {
    static BlockSeries of(StoredBlock block) {
        return new BlockSeries(block, 1, block.scn(), block.scn());
    }
}
