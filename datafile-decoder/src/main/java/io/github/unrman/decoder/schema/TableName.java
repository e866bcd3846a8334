package io.github.unrman.decoder.schema;

import io.github.unrman.decoder.ddl.Identifiers;
import java.io.Serializable;

/**
 * A table as the dictionary lists it. A table that is read without one has no owner.
 *
 * @param oracleMaintained whether it is part of Oracle itself
 */
public record TableName(String owner, String name, long objectId, boolean oracleMaintained) implements Serializable {
    @Override
    public String toString() {
        return owner.isEmpty() ? name : Identifiers.quote(owner) + "." + Identifiers.quote(name);
    }
}
