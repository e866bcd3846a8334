package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import java.time.LocalDateTime;
import java.util.Set;

/**
 * A row of obj$, as Oracle's dcore.bsq declares it. Its names are still raw text.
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
        RowVersion version) {
    static final String COLUMNS = "OBJ# DATAOBJ# OWNER# NAME SUBNAME TYPE# FLAGS MTIME REMOTEOWNER LINKNAME";

    static final int TABLE = 2;
    static final int TABLE_PARTITION = 19;
    static final int TABLE_SUBPARTITION = 34;

    static final long TEMPORARY = 0x02;
    static final long DROPPED = 0x80;
    static final long DATA_LINK = 0x20000;
    static final long ORACLE_MAINTAINED = 0x400000;
    static final long EXTENDED_DATA_LINK = 1L << 32;

    /** Tables, LOBs, and the parts of both. */
    private static final Set<Integer> NEEDED = Set.of(TABLE, TABLE_PARTITION, TABLE_SUBPARTITION, 21, 40, 41);

    static boolean isNeeded(DictionaryRow row) {
        return NEEDED.contains((int) row.numberOr("TYPE#", TABLE)) && isLocal(row);
    }

    /** An object that is named over a database link has a row here too, though nothing of it is in this database. */
    static boolean isLocal(DictionaryRow row) {
        return row.isNull("LINKNAME") && row.isNull("REMOTEOWNER");
    }

    /** What a malformed row still tells, so that its table is listed and refused, and not silently absent. */
    static ObjectRow remains(DictionaryRow row) {
        long id = row.numberOr("OBJ#", -1);
        String name = row.isNull("NAME") ? "OBJECT#" + id : row.rawText("NAME");
        int type = (int) row.numberOr("TYPE#", TABLE);
        return new ObjectRow(
                id,
                0,
                row.numberOr("OWNER#", -1),
                name,
                "",
                type,
                row.numberOr("FLAGS", 0),
                LocalDateTime.MIN,
                row.version());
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
                row.version());
    }

    /** Whether DDL that may not have committed by a moment has changed the row. Other locks leave its time old. */
    boolean mayHaveLaterName(Checkpoint moment) {
        return (version.doubts() & (Cells.LOCKED | Cells.UNTRACEABLE)) != 0
                ? !DefinitionOrigin.isLongBefore(lastChange, moment)
                : (version.doubts() & Cells.NEWER) != 0 && !lastChange.isBefore(moment.time());
    }

    boolean isOracles() {
        return owner == 0 || has(ORACLE_MAINTAINED);
    }

    boolean has(long flag) {
        return (flags & flag) != 0;
    }
}
