package io.github.unrman;

import io.github.unrman.internal.output.TableOrigin;
import java.io.Serializable;

/**
 * Where rows come from.
 *
 * @param container the PDB, or empty in a database without containers and where no dictionary is read
 * @param table {@code OWNER.NAME} as it is typed, or {@code object N} where no dictionary is read
 */
public record Origin(String database, long dbid, String container, String table) implements Serializable {
    static Origin of(TableOrigin origin) {
        return new Origin(origin.database(), origin.dbid(), origin.container(), origin.table());
    }

    /** The table's full name. */
    @Override
    public String toString() {
        return container.isEmpty() ? table : container + "." + table;
    }
}
