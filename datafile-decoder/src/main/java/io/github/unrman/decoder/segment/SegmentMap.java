package io.github.unrman.decoder.segment;

import java.io.Serializable;
import java.util.List;

/**
 * The blocks of a segment that hold its current content.
 *
 * @param headerScn the SCN of the segment header, or 0 where the blocks were found without it
 * @param unvouched the claimed blocks that no metadata shows to be current
 * @param maybeNew the claimed blocks that nothing shows to have been formatted by their file's checkpoint
 * @param losses what is known to be missing besides the claims; only a salvage goes on with any
 */
public record SegmentMap(
        SegmentRef segment,
        List<ClaimedRange> claims,
        long headerScn,
        BlockSet unvouched,
        BlockSet maybeNew,
        List<String> losses)
        implements Serializable {
    public SegmentMap(
            SegmentRef segment, List<ClaimedRange> claims, long headerScn, BlockSet unvouched, List<String> losses) {
        this(segment, claims, headerScn, unvouched, new BlockSet(), losses);
    }

    /** For a segment that is neither shrunk nor loaded directly, so that no unformatted block can hold its rows. */
    public SegmentMap withoutStaleBlocks() {
        return new SegmentMap(segment, claims, headerScn, unvouched, losses);
    }
}
