package io.github.unrman.decoder.schema;

import io.github.unrman.decoder.segment.SegmentRef;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    public @Nullable ColumnDefinition column(String name) {
        return columns.stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** Those of its rows, their overflow, their LOBs and their nested tables, but for the LOBs' indexes. */
    public Stream<SegmentRef> segments() {
        Stream<SegmentRef> own = partitions.stream()
                .flatMap(partition -> Stream.concat(
                        Stream.of(partition.segment(), partition.overflow()),
                        partition.lobs().values().stream().map(LobStorage::data)))
                .filter(Objects::nonNull);
        return Stream.concat(
                own,
                columns.stream()
                        .flatMap(column -> Stream.ofNullable(column.stored()))
                        .flatMap(StoredColumn::storageTables)
                        .flatMap(TableDefinition::segments));
    }

    /** Of the segments that its rows start in. A TRUNCATE or MOVE changes them. */
    public Set<Integer> dataObjectIds() {
        return partitions.stream()
                .flatMap(partition -> Stream.ofNullable(partition.segment()))
                .map(SegmentRef::dataObjectId)
                .collect(Collectors.toSet());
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
