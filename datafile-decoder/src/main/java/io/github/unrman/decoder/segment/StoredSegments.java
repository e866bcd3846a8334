package io.github.unrman.decoder.segment;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import org.jspecify.annotations.Nullable;

/** Datafiles as they were copied, whose segments are what their headers say. */
public record StoredSegments(BlockSource blocks) implements SegmentSource {
    @Override
    public SegmentMap map(SegmentRef segment, boolean salvage) {
        return HeapMapper.map(blocks, segment, salvage, null);
    }

    @Override
    public IndexSpace indexSpace(SegmentRef segment) {
        return IndexSpace.stored(blocks, segment);
    }

    @Override
    public boolean hasWholeIndexes() {
        return true;
    }

    @Override
    public @Nullable Datafile fromLogs(FileHeader created) {
        return null;
    }

    @Override
    public void requireLogged(Datafile file, int dataObjectId) {
        // No redo is applied, so none can be missing.
    }
}
