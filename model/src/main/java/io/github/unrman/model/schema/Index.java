package io.github.unrman.model.schema;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A B-tree or bitmap index.
 *
 * @param prefixColumns how many leading columns are compressed, or 0
 * @param partitioning that of a global partitioned index
 */
public record Index(
        ObjectName name,
        Set<Property> properties,
        List<Key> keys,
        int prefixColumns,
        @Nullable Partitioning partitioning) {
    /** The yes-or-no clauses of CREATE INDEX. */
    public enum Property {
        UNIQUE,
        BITMAP,
        LOCAL,
        REVERSE,
        INVISIBLE,
        UNUSABLE
    }

    /** The name of a column, or an expression. */
    public record Key(String text, boolean expression, boolean descending) {}
}
