package io.github.unrman.model.schema;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rule that a table's rows keep.
 *
 * @param columns in the order of the key; empty for a check
 * @param condition that of a check
 * @param reference what a foreign key points to
 * @param index the one of its table's indexes that enforces a key, or null if the key makes its own
 */
public record Constraint(
        String name,
        Kind kind,
        Set<Property> properties,
        List<String> columns,
        @Nullable String condition,
        @Nullable Reference reference,
        @Nullable ObjectName index) {
    /** The kinds of rule. */
    public enum Kind {
        NOT_NULL,
        PRIMARY_KEY,
        UNIQUE,
        CHECK,
        FOREIGN_KEY
    }

    /** Its state, where that is not the usual one. */
    public enum Property {
        /** Oracle made up the name. */
        GENERATED_NAME,
        DISABLED,
        NOT_VALIDATED,
        DEFERRABLE,
        INITIALLY_DEFERRED,
        RELY,
        /** A foreign key by which its table is partitioned. */
        PARTITIONS_TABLE
    }

    /** What becomes of a row whose parent is deleted. */
    public enum OnDelete {
        NO_ACTION,
        CASCADE,
        SET_NULL
    }

    /** The parent's columns pair with the foreign key's by their order. */
    public record Reference(ObjectName table, List<String> columns, OnDelete onDelete) {}

    public boolean is(Property property) {
        return properties.contains(property);
    }

    /** Whether Oracle has made sure that every row keeps it. */
    public boolean enforced() {
        return !is(Property.DISABLED) && !is(Property.NOT_VALIDATED);
    }
}
