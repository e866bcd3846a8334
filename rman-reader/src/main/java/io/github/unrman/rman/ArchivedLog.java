package io.github.unrman.rman;

import io.github.unrman.model.Source;

/**
 * A redo log, from a file of its own or from backup pieces.
 *
 * @param source the log laid out as a file: block n lies at n times the block size. Block 0, and any block that is
 *     missing, may be zeros. Nothing is checked on the way
 * @param compressed whether it is best read once, and forward
 */
public record ArchivedLog(Source source, boolean compressed) {}
