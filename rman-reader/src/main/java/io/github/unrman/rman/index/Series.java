package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.StoredBlock;

/**
 * Blocks in consecutive slots that are like the first but for their SCNs, and whose numbers count up from its number.
 */
record Series(StoredBlock first, int count, long oldestScn, long newestScn) {
    static Series of(StoredBlock block) {
        return new Series(block, 1, block.scn(), block.scn());
    }
}
