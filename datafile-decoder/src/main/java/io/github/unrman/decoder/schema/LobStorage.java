package io.github.unrman.decoder.schema;

import io.github.unrman.decoder.segment.SegmentRef;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where one partition keeps the values of a LOB column that do not fit in their rows.
 *
 * @param data null while its creation is deferred
 * @param index the LOB index, where the dictionary gives one
 * @param inRow whether the dictionary says that short values are kept in their rows
 * @param littleEndianText whether two-byte characters have their low byte first
 * @param candidates where to search, if there is no dictionary
 */
public record LobStorage(
        @Nullable SegmentRef data,
        @Nullable SegmentRef index,
        boolean inRow,
        boolean littleEndianText,
        @Nullable LobCandidates candidates)
        implements Serializable {
    /** With no dictionary. */
    public static LobStorage among(LobCandidates candidates) {
        return new LobStorage(null, null, false, false, candidates);
    }
}
