package io.github.unrman.decoder.segment;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import org.jspecify.annotations.Nullable;

/** A source whose segments have blocks that their headers do not tell of, so that it must map them itself. */
public interface SegmentSource extends BlockSource {
    /** Maps a table's segment. */
    SegmentMap map(Segment segment);

    IndexSpace indexSpace(Segment segment);

    /** Serves a file that the backup lacks, if it was created late enough for the logs to hold all of it; else null. */
    @Nullable
    Datafile fromLogs(FileHeader created);

    /**
     * Refuses if blocks of an object, or with 0 of any, were written to a file without redo. A LOB's pages have no map
     * that would.
     */
    void requireLogged(Datafile file, int dataObjectId);
}
