package io.github.unrman.testdata.database;

/** Details that no published source settles. The seed decides each, unless {@link Database#guess} does. */
public enum Guess {
    /** A chained cluster member has its key slot before the row addresses rather than after. */
    KEY_SLOT_BEFORE_ADDRESSES,
    /** A chained row has its row SCN before the row addresses rather than after. */
    ROW_SCN_BEFORE_ADDRESSES,
    /** From 12.2 a row SCN takes 8 bytes rather than 6. */
    WIDE_ROW_SCN,
    /** A freelist segment's extent includes the map block that it starts with. */
    MAP_BLOCK_INSIDE_EXTENT,
    /** Outside seg$ and file$, the dictionary gives a bigfile's number as 0 rather than 1024. */
    BIGFILE_NUMBER_ZERO,
    /** A cloned PDB's file$ keeps the absolute file numbers of the original. */
    STALE_FILE_NUMBERS_IN_CLONE,
    /** The root's cdb_file$ lists the files of every PDB rather than none. */
    ROOT_LISTS_PDB_FILES
}
