package io.github.unrman.internal.text;

import java.util.List;

/**
 * Whole lines of a text file, in chunks that may end anywhere.
 *
 * @param guarded how many of their values were kept from being formulas
 */
public record Lines(List<byte[]> chunks, long bytes, long guarded) {}
