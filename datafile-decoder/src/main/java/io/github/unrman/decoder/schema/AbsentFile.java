package io.github.unrman.decoder.schema;

/**
 * A datafile that a dictionary lists and the sources do not hold.
 *
 * @param number the absolute number in file$, which in a cloned PDB may be the original's
 * @param cause why no file was taken for it
 */
public record AbsentFile(int number, String tablespace, String cause) {}
