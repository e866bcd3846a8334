package io.github.unrman.internal.output;

import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.model.Column;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sink learns before the rows.
 *
 * @param columns those of the batches
 * @param definition the table that they come from, or null if that is in a running database
 * @param key where the rows are a difference, the columns that paired them, which may be none; else null
 */
public record TableHeading(
        TableOrigin origin,
        List<Column> columns,
        @Nullable TableDefinition definition,
        @Nullable List<String> key) implements Serializable {

    public TableHeading(TableOrigin origin, List<Column> columns, @Nullable TableDefinition definition) {
        this(origin, columns, definition, null);
    }
}
