package io.github.unrman;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.rman.DatabaseImage;
import io.github.unrman.rman.Verification;
import java.util.ArrayList;
import java.util.List;

/**
 * What a pass over all blocks found wrong.
 *
 * @param soundBlocks how many blocks passed their checks
 * @param missing the pieces, parents and headers that the backup lacks, in words
 */
public record Damage(long soundBlocks, List<Blocks> blocks, List<String> missing) {
    /** Consecutive blocks of which no copy is sound. */
    public record Blocks(int datafile, long first, long count, String defect) {}

    /** Whether nothing is damaged or missing. */
    public boolean isEmpty() {
        return blocks.isEmpty() && missing.isEmpty();
    }

    static Damage of(Verification found, DatabaseImage image) {
        List<Blocks> blocks = new ArrayList<>();
        for (Verification.Damaged damaged : found.damage()) {
            BlockRange range = damaged.blocks();
            blocks.add(new Blocks(range.file(), range.first(), range.count(), damaged.defect()));
        }
        return new Damage(found.soundBlocks(), blocks, image.losses());
    }
}
