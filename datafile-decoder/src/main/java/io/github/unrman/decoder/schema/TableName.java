package io.github.unrman.decoder.schema;

import io.github.unrman.decoder.ddl.Identifiers;
import java.io.Serializable;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A table as the dictionary lists it. A table that is read without one has no owner.
 *
 * @param oracleMaintained whether it is part of Oracle itself
 * @param dropped what it was, if it is in the recycle bin
 */
public record TableName(
        String owner,
        String name,
        long objectId,
        boolean oracleMaintained,
        @Nullable Dropped dropped) implements Serializable {
    /** The name that a table had, and when it was dropped, in the server's local time. */
    public record Dropped(String originalName, LocalDateTime time) implements Serializable {}

    public TableName(String owner, String name, long objectId, boolean oracleMaintained) {
        this(owner, name, objectId, oracleMaintained, null);
    }

    /** Its name, or the one that it had before it went into the recycle bin. */
    public String originalName() {
        return dropped == null ? name : dropped.originalName();
    }

    @Override
    public String toString() {
        return owner.isEmpty() ? name : Identifiers.quote(owner) + "." + Identifiers.quote(name);
    }
}
