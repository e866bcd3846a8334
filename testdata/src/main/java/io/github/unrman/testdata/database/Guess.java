package io.github.unrman.testdata.database;

/** Details that no published source settles. The seed decides each, unless {@link Database#guess} does. */
public enum Guess {
    /** In a cluster, a piece without its row's first column has the member flag and a key slot too. */
    EVERY_PIECE_IS_MEMBER,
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
    ROOT_LISTS_PDB_FILES,
    /** Compressed blocks have fcls entries, and so their rows a fourth header byte. */
    COMPRESSED_ROWS_HAVE_FOURTH_BYTE,

    /** The entries of an index-organized table that is all key have no row piece, rather than an empty one. */
    BARE_KEYS_HAVE_NO_PIECE,
    /** The keys of a LOB index count chunks rather than blocks. */
    LOB_INDEX_COUNTS_CHUNKS,

    /** With no storage in the row, an empty BasicFile has an index entry. */
    EMPTY_LOB_HAS_INDEX_ENTRY
}
