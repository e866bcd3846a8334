package io.github.unrman.rman.scan;

import java.io.Serializable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The blocks that a scan takes from one part.
 *
 * @param part the part's place in its {@link Parts}
 */
record Claim(int file, int part, RoaringBitmap blocks) implements Serializable {}
