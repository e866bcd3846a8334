package io.github.unrman.rman.scan;

import java.io.Serializable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The blocks that a scan takes from one lane.
 *
 * @param part the lane's place in its {@link StoredLanes}
 */
record WantedBlocks(int file, int part, RoaringBitmap blocks) implements Serializable {}
