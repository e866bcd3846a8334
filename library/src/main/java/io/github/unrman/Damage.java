package io.github.unrman;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.internal.verify.Flaws;
import io.github.unrman.rman.Verification;
import java.util.ArrayList;
import java.util.List;

/**
 * What a pass over all blocks found wrong.
 *
 * @param soundBlocks how many blocks passed their checks
 * @param missing the pieces, parents, datafiles, blocks and logs that the backup lacks, in words
 * @param faults what else would stop an export, such as a malformed row or a damaged log, in words
 */
public record Damage(long soundBlocks, List<Blocks> blocks, List<String> missing, List<String> faults) {
    /** Consecutive blocks of which no copy is sound. */
    public record Blocks(int datafile, long first, long count, String defect) {}

    /** Whether nothing is damaged or missing. */
    public boolean isEmpty() {
        return blocks.isEmpty() && missing.isEmpty() && faults.isEmpty();
    }

    static Damage of(Flaws flaws) {
        Verification found = flaws.blocks();
        List<Blocks> blocks = new ArrayList<>();
        for (Verification.Damaged damaged : found.damage()) {
            BlockRange range = damaged.blocks();
            blocks.add(new Blocks(range.file(), range.first(), range.count(), damaged.defect()));
        }
        return new Damage(found.soundBlocks(), blocks, List.copyOf(flaws.missing()), List.copyOf(flaws.faults()));
    }
}
