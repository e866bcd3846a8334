package io.github.unrman.block.source;

import io.github.unrman.block.Block;

/** Takes the blocks of a scan. */
public interface BlockVisitor {
    /** A block that passed its checks. Its bytes are valid only during the call, and must not be changed. */
    void block(Datafile file, long number, Block block);

    /** A wanted block that is stored, but of which no copy passes its checks. */
    void damaged(Datafile file, long number, String defect);

    /** Whether the scan may stop early. */
    default boolean satisfied() {
        return false;
    }
}
