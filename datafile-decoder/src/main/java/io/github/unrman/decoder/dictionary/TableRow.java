package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.schema.Storage;

/**
 * A row of tab$, as Oracle's dcore.bsq declares it.
 *
 * @param baseObject its cluster, or the other of an index-organized table and its overflow table
 * @param columnCount how many col$ rows it has
 * @param rowEstimate negative if it has no statistics
 */
record TableRow(
        long id,
        long dataObjectId,
        SegmentAddress address,
        long baseObject,
        int table,
        int keyColumns,
        int columnCount,
        long flags,
        long property,
        long rowEstimate,
        RowVersion version) {
    static final String COLUMNS = "OBJ# DATAOBJ# TS# FILE# BLOCK# BOBJ# TAB# CLUCOLS INTCOLS FLAGS PROPERTY ROWCNT";

    static final long OBJECT_TABLE = 0x01;
    static final long PARTITIONED = 0x20;
    static final long INDEX_ORGANIZED = 0x40;
    static final long HAS_OVERFLOW = 0x80;
    static final long OVERFLOW = 0x200;
    static final long CLUSTERED = 0x400;
    static final long NESTED_TABLE = 0x2000;
    static final long TEMPORARY = 0x400000;
    static final long EXTERNAL = 0x80000000L;
    static final long DEFERRED = 1L << 34;

    /** Unlike the others, a bit of the flags. */
    static final long ROW_MOVEMENT = 0x20000;

    static TableRow read(DictionaryRow row) {
        long property = row.flags("PROPERTY");
        boolean clustered = (property & CLUSTERED) != 0;
        return new TableRow(
                row.number("OBJ#"),
                row.number("DATAOBJ#", 0),
                SegmentAddress.read(row),
                row.number("BOBJ#", 0),
                clustered ? row.integer("TAB#") : 0,
                clustered ? row.integer("CLUCOLS") : 0,
                row.integer("INTCOLS"),
                row.flags("FLAGS"),
                property,
                row.numberOr("ROWCNT", -1),
                row.version());
    }

    boolean has(long properties) {
        return (property & properties) != 0;
    }

    /** How its rows are stored, if it has any segment. */
    Storage storage() {
        return has(INDEX_ORGANIZED) ? Storage.INDEX_ORGANIZED : has(CLUSTERED) ? Storage.CLUSTERED : Storage.HEAP;
    }
}
