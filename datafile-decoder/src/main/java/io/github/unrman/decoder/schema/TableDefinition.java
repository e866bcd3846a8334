package io.github.unrman.decoder.schema;

import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to plan the reading of a table.
 *
 * @param columns in the order of {@code SELECT *}, then the invisible ones
 * @param origin null if the user gave the definition
 * @param refusal why no column of it can be exported
 */
public record TableDefinition(
        TableName name,
        List<ColumnDefinition> columns,
        RowLayout layout,
        List<Partition> partitions,
        @Nullable DefinitionOrigin origin,
        @Nullable String refusal)
        implements Serializable {
    public boolean partitioned() {
        return partitions.stream().anyMatch(partition -> !partition.name().isEmpty());
    }

    /** The same table, with only the partitions that pass a test. */
    public TableDefinition restrictedTo(Predicate<Partition> wanted) {
        return new TableDefinition(
                name, columns, layout, partitions.stream().filter(wanted).toList(), origin, refusal);
    }
}
