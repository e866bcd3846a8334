package io.github.unrman.testdata.database;

/** Something about a table that its columns do not say. */
public enum Trait {
    /** In the dictionary only: the table has no segment. */
    EXTERNAL(0x80000000L, 0, 0, 0),
    /** Flagged as external, though it has partitions with segments. */
    HYBRID(0x80000000L, 0, 0, 0),
    /** In the dictionary only: the table has no segment. */
    TEMPORARY(0x400000, 0, 0x02, 0),
    /** Flagged in the dictionary only: the blocks are plain. */
    OBJECT_TABLE(0x01, 0, 0, 0),
    /** Flagged in the dictionary only: the blocks are plain. */
    NESTED_TABLE(0x2000, 0, 0, 0),
    /** Flagged in the dictionary only: the blocks are plain. */
    HYBRID_COLUMNAR(0, 0, 0, 0x4001800),
    /** The leaves of the index-organized table store the first of several key columns once for all entries that share it. */
    PREFIX_COMPRESSED(0, 0, 0, 0),
    BASIC_COMPRESSION(0, 0, 0, 0x1800),
    OLTP_COMPRESSION(0, 0, 0, 0x1001800),
    /** Each compressed block stores the columns in an order of its own. */
    PERMUTED_COLUMNS(0, 0, 0, 0),
    ROW_DEPENDENCIES(0, 0x800000, 0, 0),
    /** The table of a materialized view of the same name. */
    MATERIALIZED_VIEW(0x2000000, 0, 0, 0),
    /** Dropped, but whole, under a BIN$ name. */
    IN_RECYCLE_BIN(0, 0, 0x80, 0),
    ORACLE_MAINTAINED(0, 0, 0x400000, 0);

    final long property;
    final long tableFlags;
    final long objectFlags;
    final long segmentFlags;

    Trait(long property, long tableFlags, long objectFlags, long segmentFlags) {
        this.property = property;
        this.tableFlags = tableFlags;
        this.objectFlags = objectFlags;
        this.segmentFlags = segmentFlags;
    }
}
