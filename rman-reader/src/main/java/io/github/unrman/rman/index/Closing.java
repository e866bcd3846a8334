package io.github.unrman.rman.index;

import java.io.Serializable;

/** A datafile's header in a piece. It ends the lanes that have its tag, and says which file they are. */
public record Closing(long slot, long tag, int residue, byte[] header) implements Serializable {}
