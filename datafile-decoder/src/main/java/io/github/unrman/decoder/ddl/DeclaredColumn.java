package io.github.unrman.decoder.ddl;

import io.github.unrman.model.OracleType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A column as DDL declares it. */
public record DeclaredColumn(String name, OracleType type) implements Serializable {
    /** The declaration, which {@link ColumnList} reads back. */
    @Override
    public String toString() {
        return Identifiers.quote(name) + " " + type;
    }

    /** The order in which Oracle stores the columns of a new table: a LONG trades places with the last. */
    public static List<DeclaredColumn> inStoredOrder(List<DeclaredColumn> declared) {
        List<DeclaredColumn> stored = new ArrayList<>(declared);
        for (int i = 0; i < stored.size() - 1; i++) {
            OracleType.Kind kind = stored.get(i).type().kind();
            if (kind == OracleType.Kind.LONG || kind == OracleType.Kind.LONG_RAW) {
                Collections.swap(stored, i, stored.size() - 1);
            }
        }
        return stored;
    }
}
