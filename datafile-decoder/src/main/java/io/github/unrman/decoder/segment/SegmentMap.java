package io.github.unrman.decoder.segment;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.Datafile;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of a segment that hold its current content.
 *
 * @param headerScn the SCN of the segment header, or 0 where the blocks were found without it
 * @param unvouched the claimed blocks that no metadata shows to be current
 * @param losses what is known to be missing besides the claims; only a salvage goes on with any
 */
public record SegmentMap(Segment segment, List<Claim> claims, long headerScn, BlockSet unvouched, List<String> losses)
        implements Serializable {
    /**
     * A file in which a claimed block may have been copied before it was formatted, and so may still hold stale rows of
     * this segment; or null. A file is copied in order, so the blocks after the header in its own file are safe.
     */
    public @Nullable Datafile fileCopiedBeforeItsClaims() {
        for (Claim claim : claims) {
            FileHeader file = claim.file().header();
            boolean afterHeader =
                    file.holds(segment.headerRdba()) && claim.range().end() > file.blockNumber(segment.headerRdba());
            if (claim.scn() > file.checkpoint().scn() && !afterHeader) {
                return claim.file();
            }
        }
        return null;
    }
}
