package io.github.unrman.rman.index;

import java.util.List;

/**
 * What was seen of the blocks that start in one unit of compressed data, or in some plain slots. All of them were sound.
 * Positions count bits, and rise through the piece.
 *
 * @param skip the bytes of the unit that precede its first block
 * @param next the position of the stretch that follows with nothing between, or {@link #END}
 * @param closed the tags of the file headers in it
 */
public record Stretch(long position, int skip, long next, int nextSkip, List<Sighting> lanes, List<Long> closed) {
    public static final long END = Long.MAX_VALUE;

    /** The {@link LaneTag#address addresses} of the first and last block with one tag. */
    public record Sighting(long first, long last) {}

    boolean isLast() {
        return next == END;
    }

    /** Whether it ends before another starts, or exactly there. */
    boolean fitsBefore(Stretch later) {
        return next < later.position || (next == later.position && nextSkip == later.skip);
    }
}
