package io.github.unrman.rman.index;

import java.io.Serializable;

/** A datafile's header in a piece. It says which file the lanes with its tag are. */
public record StoredFileHeader(long slot, long tag, int computedChecksum, byte[] header) implements Serializable {}
