package io.github.unrman.rman.envelope;

import io.github.unrman.block.BlockType;

/** Tells a piece's own blocks, such as fillers and trailers, from those of its files. It takes slots in order. */
public final class EnvelopeBlocks {
    /** What {@link #isFiller} is told where the block would join no lane. */
    public static final long NO_LANE = Long.MIN_VALUE;

    private final int firstPlace;
    private long trailerEnd = -1;

    /** @param firstPlace the number in its piece of the block in slot 0 */
    public EnvelopeBlocks(int firstPlace) {
        this.firstPlace = firstPlace;
    }

    public static boolean isHeaderOrDirectory(StoredBlock block) {
        return block.type() == BlockType.PIECE_HEADER || block.type() == BlockType.PIECE_DIRECTORY;
    }

    /**
     * The envelope's own blocks carry the number of their place. A datafile's may by chance, but is then in order.
     *
     * @param count the blocks like this one that follow each other from the slot on
     * @param lastOfLane the highest number so far in the lane that the block would join
     */
    public boolean isFiller(StoredBlock block, long slot, int count, long lastOfLane) {
        if (block.number() != firstPlace + slot) {
            // Where the start of a piece is destroyed, it is not known whether it had a block 0.
            return block.scn() == 0 && block.number() == slot;
        }
        boolean outOfOrder = lastOfLane != NO_LANE && (slot == trailerEnd || block.number() <= lastOfLane);
        trailerEnd = outOfOrder ? slot + count : trailerEnd;
        return outOfOrder || block.scn() == 0;
    }

    /** Whether a block of no file may be the damaged carrier in which a stream began. */
    public boolean mayBeBrokenCarrier(StoredBlock block, long slot) {
        return block.computedChecksum() > 0
                && block.number() == firstPlace + slot
                && block.type() != BlockType.CONTROL_FILE;
    }
}
