package io.github.unrman.decoder.segment;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.Datafile;
import java.io.Serializable;

/**
 * Blocks that must be there.
 *
 * @param scn the SCN of the metadata that calls them formatted
 */
public record Claim(Datafile file, long first, long count, long scn) implements Serializable {
    public BlockRange range() {
        return new BlockRange(file.number(), first, count);
    }

    /** Whether such a block's absence means only that it was first written while the backup ran. */
    public boolean mayBeUnwritten() {
        return file.whole() && scn > file.header().checkpoint().scn();
    }
}
