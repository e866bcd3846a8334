package io.github.unrman.model.schema;

import io.github.unrman.model.OracleType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column's definition. NOT NULL is among its table's constraints.
 *
 * @param objectType the name of its type, if that is an object or collection type
 * @param nestedTable the table that holds its elements, if it is a nested table
 * @param expression its default, or what it computes if it is virtual
 * @param identity the sequence that fills it
 */
public record ColumnSchema(
        String name,
        OracleType type,
        Set<Property> properties,
        @Nullable ObjectName objectType,
        @Nullable String nestedTable,
        @Nullable String expression,
        @Nullable Sequence identity,
        @Nullable String comment) {
    /** The yes-or-no clauses of a column. */
    public enum Property {
        INVISIBLE,
        VIRTUAL,
        /** It holds references to objects of its type. */
        REF,
        /** Its default or identity also replaces an explicit NULL. */
        ON_NULL,
        /** An identity that takes no explicit value. */
        ALWAYS,
        ENCRYPTED,
        NO_SALT
    }

    public boolean is(Property property) {
        return properties.contains(property);
    }
}
