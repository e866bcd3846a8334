package io.github.unrman.internal.sync;

import java.util.Comparator;

/**
 * The block of a range that had changed last when the range was read. A point-in-time recovery of a tablespace or a PDB
 * takes blocks back with no trace in a level 1, but if it takes back any block of a range, it takes this one.
 */
record Witness(int file, long block, long scn) {
    static final Comparator<Witness> BY_SCN = Comparator.comparingLong(Witness::scn);
}
