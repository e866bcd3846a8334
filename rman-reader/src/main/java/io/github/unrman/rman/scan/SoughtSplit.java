package io.github.unrman.rman.scan;

import io.github.unrman.block.source.Split;
import java.util.SortedMap;
import org.roaringbitmap.RoaringBitmap;

/**
 * A share of a scan that names its blocks and not their places, so that an index can serve it as well as seeking.
 *
 * @param scanBytes those of all its scan's splits
 */
record SoughtSplit(long bytes, long scanBytes, SortedMap<Integer, RoaringBitmap> blocks) implements Split {}
