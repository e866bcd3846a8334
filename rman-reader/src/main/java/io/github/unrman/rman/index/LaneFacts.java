package io.github.unrman.rman.index;

import io.github.unrman.block.Scn;
import io.github.unrman.rman.envelope.StoredBlock;
import java.io.Serializable;

/**
 * What a lane's blocks say about their file.
 *
 * @param oldestDataScn as {@code oldestScn}, but without the file's space maps, which RMAN may store unchanged
 * @param spaceBlocks the size of the file's header area by its block 2, or 0
 * @param relativeFile the relative file number by the first block that gives one, or 0
 * @param familiar whether any block has a type that datafiles are known to hold
 */
public record LaneFacts(
        long oldestScn, long oldestDataScn, long newestScn, int spaceBlocks, int relativeFile, boolean familiar)
        implements Serializable {
    public static final LaneFacts NONE = new LaneFacts(Scn.NONE, Scn.NONE, 0, 0, 0, false);

    static LaneFacts of(BlockSeries series) {
        StoredBlock block = series.first();
        return new LaneFacts(
                series.oldestScn(),
                block.isSpaceMap() ? Scn.NONE : series.oldestScn(),
                series.newestScn(),
                block.spaceBlocks(),
                block.relativeFile(),
                block.familiar());
    }

    public LaneFacts and(LaneFacts later) {
        return new LaneFacts(
                Math.min(oldestScn, later.oldestScn),
                Math.min(oldestDataScn, later.oldestDataScn),
                Math.max(newestScn, later.newestScn),
                Math.max(spaceBlocks, later.spaceBlocks),
                relativeFile != 0 ? relativeFile : later.relativeFile,
                familiar || later.familiar);
    }
}
