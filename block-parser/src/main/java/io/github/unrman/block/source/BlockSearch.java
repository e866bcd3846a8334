package io.github.unrman.block.source;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;

/** A visitor that looks for clues. It passes over damaged and malformed blocks, which count only if a table needs them. */
public interface BlockSearch extends BlockVisitor {
    void look(Datafile file, long number, Block block);

    @Override
    default void block(Datafile file, long number, Block block) {
        try {
            look(file, number, block);
        } catch (MalformedBlock e) {
            // The other blocks may tell enough.
        }
    }

    @Override
    default void damaged(Datafile file, long number, String defect) {}
}
