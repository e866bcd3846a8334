package io.github.unrman.testdata.storage;

/** How much of what Oracle leaves lying about a heap gets. None of it is a row of the table. */
public enum Litter {
    NONE,
    /** Deleted rows, free slots, holes between rows, stale rows in free space, and stale blocks around the high-water marks. */
    USUAL,
    /** As usual, and with ASSM also unformatted blocks among the blocks that hold rows. */
    GAPS
}
