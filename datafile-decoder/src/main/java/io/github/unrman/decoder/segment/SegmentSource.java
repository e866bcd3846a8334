package io.github.unrman.decoder.segment;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import org.jspecify.annotations.Nullable;

/**
 * A database at one moment, stored or recovered: its blocks, and which of them are a segment's. It is no {@link
 * BlockSource} on purpose. Whatever wraps blocks, such as decryption, goes beneath it and cannot hide what it checks.
 */
public interface SegmentSource {
    BlockSource blocks();

    /** Maps a table's segment. A salvage may note what it cannot map, where any other read is refused. */
    SegmentMap map(SegmentRef segment, boolean salvage);

    IndexSpace indexSpace(SegmentRef segment);

    /** Whether index branches, and each leaf's link to the one before it, are current. Recovery updates neither. */
    boolean hasWholeIndexes();

    /** Serves a file that the backup lacks, if logs are applied and hold all of it; else null. */
    @Nullable
    Datafile fromLogs(FileHeader created);

    /**
     * Refuses if blocks of an object, or with 0 of any object, were written to a file without redo since its backup.
     * {@link #map} checks this for tables, but a LOB's pages are not mapped.
     */
    void requireLogged(Datafile file, int dataObjectId);
}
