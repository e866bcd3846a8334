package io.github.unrman.live;

import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.time.LocalDateTime;
import java.util.List;

/**
 * A table or view at one moment.
 *
 * @param dbid 0 if the user may not see it
 * @param container the PDB, or empty in a database without containers
 * @param scn 0 if the user may not learn the SCN or read as of one; the rows then come from a single statement
 * @param time the server's local time at the SCN
 * @param columns in the order of {@code SELECT *}, and then the invisible ones
 * @param hasRowIds whether it is a table whose rows have physical addresses
 */
public record ServerTable(
        String database,
        long dbid,
        String container,
        long scn,
        LocalDateTime time,
        String owner,
        String name,
        List<ColumnDefinition> columns,
        boolean hasRowIds) {

    /** What follows FROM. */
    String source() {
        return quoted(owner) + "." + quoted(name) + (hasScn() ? " AS OF SCN " + scn : "");
    }

    /** Whether several statements can read the same rows. */
    public boolean hasScn() {
        return scn != 0;
    }

    ServerTable withoutScn() {
        return new ServerTable(database, dbid, container, 0, time, owner, name, columns, hasRowIds);
    }

    /** Oracle has no way to put a double quote in a name, so one would end it. */
    static String quoted(String name) {
        if (name.contains("\"")) {
            throw Refusal.of(
                    Reason.UNSUPPORTED, "the name " + name + " has a double quote, so it cannot be written in SQL");
        }
        return '"' + name + '"';
    }
}
