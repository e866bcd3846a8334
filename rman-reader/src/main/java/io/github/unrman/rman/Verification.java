package io.github.unrman.rman;

import io.github.unrman.block.source.BlockRange;
import java.util.List;

/**
 * The outcome of reading every block.
 *
 * @param soundBlocks the count of blocks that passed their checks
 * @param damage in order of file and block
 */
public record Verification(long soundBlocks, List<Damaged> damage) {
    /** Blocks that are damaged or missing. Where a backup cannot show which were stored, some may never have been. */
    public record Damaged(BlockRange blocks, String defect) {}
}
