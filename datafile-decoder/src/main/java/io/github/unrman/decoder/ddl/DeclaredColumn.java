package io.github.unrman.decoder.ddl;

import io.github.unrman.model.OracleType;
import java.io.Serializable;

/** A column as DDL declares it. */
public record DeclaredColumn(String name, OracleType type) implements Serializable {
    /** The declaration, which {@link ColumnList} reads back. */
    @Override
    public String toString() {
        return Identifiers.quote(name) + " " + type;
    }
}
