package io.github.unrman.decoder.compression;

/** The two readings of a block's column permutation. No source settles which Oracle means. */
public enum ColumnOrder {
    /** Entry k is the table column that is stored at place k. */
    STORED_TO_TABLE,
    /** Entry k is the place at which table column k is stored. */
    TABLE_TO_STORED
}
