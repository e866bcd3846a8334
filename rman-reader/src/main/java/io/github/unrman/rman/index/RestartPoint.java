package io.github.unrman.rman.index;

import java.io.Serializable;

/** A restart point: decoding from the unit at this place gives the stream's plain bytes from start to end. */
public record RestartPoint(long unit, long start, long end) implements Serializable {}
