package io.github.unrman.decoder.dictionary;

import java.time.LocalDateTime;
import java.util.Set;

/**
 * A row of obj$. Its names are still raw text.
 *
 * @param subname a partition's own name, or empty
 */
record ObjectRow(
        long id,
        long dataObjectId,
        long owner,
        String name,
        String subname,
        int type,
        long flags,
        LocalDateTime lastChange,
        int doubts) {
    static final String COLUMNS = "OBJ# DATAOBJ# OWNER# NAME SUBNAME TYPE# FLAGS MTIME";

    static final int TABLE = 2;
    static final int TABLE_PARTITION = 19;
    static final int TABLE_SUBPARTITION = 34;

    static final long TEMPORARY = 0x02;
    static final long DROPPED = 0x80;
    static final long DATA_LINK = 0x20000;
    static final long ORACLE_MAINTAINED = 0x400000;

    /** Tables, LOBs, and the parts of both. */
    private static final Set<Integer> NEEDED = Set.of(TABLE, TABLE_PARTITION, TABLE_SUBPARTITION, 21, 40, 41);

    static boolean isNeeded(DictionaryRow row) {
        return NEEDED.contains(row.integer("TYPE#"));
    }

    static ObjectRow read(DictionaryRow row) {
        return new ObjectRow(
                row.number("OBJ#"),
                row.number("DATAOBJ#", 0),
                row.number("OWNER#"),
                row.rawText("NAME"),
                row.isNull("SUBNAME") ? "" : row.rawText("SUBNAME"),
                row.integer("TYPE#"),
                row.flags("FLAGS"),
                row.date("MTIME"),
                row.doubts());
    }

    boolean has(long flag) {
        return (flags & flag) != 0;
    }
}
