package io.github.unrman.decoder.segment;

import io.github.unrman.block.source.BlockSource;

/** A source whose segments have blocks that their headers do not tell of, so that it must map them itself. */
public interface SegmentSource extends BlockSource {
    /** Maps a table's segment. */
    SegmentMap map(Segment segment);
}
