package io.github.unrman.decoder.dictionary;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of the dictionary's own tables.
 *
 * @param address null while its segment is deferred
 * @param likelyDataObjectId for a salvage in which the segment's header and first block are lost
 * @param positions the stored position of each column, from 0
 */
record SystemTable(
        String name,
        @Nullable SegmentAddress address,
        int likelyDataObjectId,
        int table,
        int keyColumns,
        Map<String, Integer> positions) {}
