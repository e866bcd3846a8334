package io.github.unrman.testdata.backup;

/** Ways to leave the family of layouts. No seed draws one; a reader must refuse such pieces. */
public enum Oddity {
    NONE,
    /** The blocks are an xz stream, which no RMAN algorithm is known to write. */
    UNKNOWN_CODEC,

    /** Uncompressed blocks with 24 bytes before each. */
    GAPS_BETWEEN_BLOCKS,
    /** AES-CFB over all that follows the directory, but for carrier headers. */
    ENCRYPTED
}
