package io.github.unrman.decoder.segment;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;

/** A source whose segments have blocks that their headers do not tell of, so that it must map them itself. */
public interface SegmentSource extends BlockSource {
    /** Maps a table's segment. */
    SegmentMap map(Segment segment);

    IndexSpace indexSpace(Segment segment);

    /** Refuses if blocks of an object, or with 0 of any, were written to a file without redo. A LOB's pages have no map that would. */
    void requireLogged(Datafile file, int dataObjectId);
}
