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
 * @param obstacle why no column of it can be exported
 */
public record TableDefinition(
        TableName name,
        List<ColumnDefinition> columns,
        RowLayout layout,
        List<Partition> partitions,
        @Nullable DefinitionOrigin origin,
        @Nullable Obstacle obstacle)
        implements Serializable {
    /** Its obstacle in words. */
    public @Nullable String refusal() {
        return Obstacle.problemOf(obstacle);
    }

    public boolean partitioned() {
        return partitions.stream().anyMatch(partition -> !partition.name().isEmpty());
    }

    /** What would stop an export of the whole table, as far as the dictionary tells; or null. */
    public @Nullable String firstObstacle() {
        if (obstacle != null) {
            return refusal();
        }
        for (Partition partition : partitions) {
            String cause = partition.whyUnreadable();
            if (cause != null) {
                return partition.name().isEmpty() ? cause : "partition " + partition.name() + ": " + cause;
            }
        }
        return columns.stream()
                .filter(column -> column.refusal() != null)
                .map(column -> "column " + column.name() + ": " + column.refusal())
                .findFirst()
                .orElse(null);
    }

    public TableDefinition named(TableName other) {
        return new TableDefinition(other, columns, layout, partitions, origin, obstacle);
    }

    /** The same table, with only the partitions that pass a test. */
    public TableDefinition restrictedTo(Predicate<Partition> wanted) {
        return new TableDefinition(
                name, columns, layout, partitions.stream().filter(wanted).toList(), origin, obstacle);
    }
}
