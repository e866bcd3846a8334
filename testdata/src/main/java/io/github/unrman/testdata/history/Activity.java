package io.github.unrman.testdata.history;

/** What may happen in a history. What needs a whole table happens to {@link History#orders}. */
public enum Activity {
    INSERTS,
    /** Several rows by one change. */
    ARRAY_INSERTS,
    UPDATES,
    DELETES,
    /** SELECT FOR UPDATE. */
    LOCKS,
    /** Rows that migrate, are chained, or have more than 255 columns. */
    LONG_ROWS,
    ROLLBACKS,
    SAVEPOINTS,
    /** Commits that leave blocks as they are. Without it every commit marks all its blocks. */
    DELAYED_CLEANOUT,
    /** Bursts of other transactions that take the slots, and undo blocks that are written over. */
    UNDO_REUSE,
    /** Statistics jobs and logins, which change rows of tab$, seg$ and user$. */
    STATISTICS,
    /** One ALTER TABLE ADD that is rolled back, and one that is still open at the end, on any table. */
    OPEN_DDL,
    ADDED_COLUMNS,
    /** Short transactions in one record each, with the changes before their undo. Supplemental logging turns that off. */
    IN_MEMORY_UNDO,
    /** Changes that mark a transaction's slot, as database links, XA, parallel DML and Flashback Archives make. */
    MARKED_SLOTS,
    DIRECT_LOADS,
    TRUNCATE,
    /** Those loads raise the high-water mark as they go, as they may from 23ai. One that fails empties its blocks. */
    LOADS_BELOW_MARK,
    /** Updates by 11.19, in the seed's layout. Supplemental logging turns them off. */
    ARRAY_UPDATES,
    /** STILL is changed at the start, with no cleanout. From then on every undo slot is soon used again. */
    SLOT_REUSE,
    /** Late on, USERS goes offline, and its open transactions go on to their ends. For copies only, not for logs. */
    OFFLINE,
    /** Four fifths of the way through, into the recycle bin. */
    DROP,
    /** Makes the drop a purge. */
    PURGE,
    /** A direct load of which the log has only the block ranges. See {@link History#obstacleScn}. */
    NOLOGGING,
    /** A change 11.22 to a block. See {@link History#obstacleScn}. */
    UNKNOWN_OPERATION,
    /** Work on APP.PARTS, a table of three partitions. */
    PARTITIONS,
    /** Of one of those. The model has it as a delete of each row. */
    TRUNCATE_PARTITION,
    /**
     * Work on APP.DOCS, which has a BasicFile and a SecureFile CLOB, and a BasicFile with no storage in the row. Needs
     * blocks of at most 8K.
     */
    LOBS,
    /** Those LOBs may be too long for their rows. */
    LONG_LOBS,
    /** A few of their pages are in no log. */
    NOLOGGING_LOBS,
    /**
     * Work on APP.KEYED, an index-organized table, which by the seed has an overflow segment, or starts in one leaf.
     */
    INDEX_ORGANIZED,
    /** Its keys rise, and are deleted in long runs, and splits take the leaves that this empties. */
    EMPTIED_LEAVES,
    /** SecureFile pages are written through the cache. */
    CACHED_LOBS,
    /** Work on APP.PACKED, which by the seed has basic or OLTP compression, and reordered columns. */
    COMPRESSED_ROWS,
    /** Halfway through, USERS gets a datafile, with the numbers of that of SPARE. No copy has it. Needs small files. */
    ADDED_FILE,
    /** Halfway through, APP.LATE is created, with the columns of STILL and no segment. No model has it. */
    CREATE,
    /** ORDERS has a primary key on ID, which its rows need not keep, and which is disabled halfway through. */
    DISABLED_KEY,
    /**
     * After a quarter of the way, ORDERS is renamed to FORMER, and at the half STILL is renamed to ORDERS. Each
     * rename stays open for some turns. See {@link TableModel#nameAt}.
     */
    RENAMES,
    /** Halfway through, a purge of STILL begins and never ends. Another transaction compacts its block of obj$. */
    OPEN_PURGE,
    /** Near the end, a transaction compacts the block of obj$ that has the row of STILL. */
    LATE_COMPACTION
}
