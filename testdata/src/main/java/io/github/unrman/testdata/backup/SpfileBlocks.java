package io.github.unrman.testdata.backup;

/** What the piece of an autobackup's spfile holds after its directory. */
public enum SpfileBlocks {
    UNKNOWN_TYPE,
    /** Valid blocks of a seeded type, which is often one of a datafile's. */
    ANY_TYPE,
    /** The file's text, with no block header. */
    TEXT,
    NOISE,
    ZEROS
}
