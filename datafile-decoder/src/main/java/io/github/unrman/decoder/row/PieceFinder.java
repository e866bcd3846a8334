package io.github.unrman.decoder.row;

/** Gives the blocks that the rows of one segment continue in. */
public interface PieceFinder {
    /**
     * Reads by address.
     *
     * @param linksBack whether the piece there will name its head, which proves it even above the high-water mark
     * @throws LostRow if that is not a block of the segment
     */
    SettledBlock blockAt(int rdba, boolean linksBack);
}
