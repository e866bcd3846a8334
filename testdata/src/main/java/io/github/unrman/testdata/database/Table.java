package io.github.unrman.testdata.database;

import io.github.unrman.testdata.storage.Litter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A table. By default it is a heap in USERS, with the usual litter. */
public final class Table extends TablePart<Table> {
    final ObjectName name;
    final List<Column> columns;
    final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    List<String> keyColumns = List.of();
    Litter litter = Litter.USUAL;

    @Nullable
    Cluster cluster;

    int tableNumber;

    Table(Container container, ObjectName name, List<Column> columns, int objectId) {
        super(container, objectId);
        this.name = name;
        this.columns = new ArrayList<>(columns);
    }

    public Table with(Trait... more) {
        traits.addAll(List.of(more));
        return this;
    }

    public Table litter(Litter value) {
        litter = value;
        return this;
    }

    /** The rows of a user's cluster are held in memory until all its tables are written. */
    public Table inCluster(Cluster value, String... keyColumnNames) {
        cluster = value;
        tableNumber = ++value.lastTableNumber;
        keyColumns = List.of(keyColumnNames);
        return this;
    }

    /** Adds a partition. Then only partitions hold rows. */
    public Partition partition(String partitionName) {
        return new Partition(this, partitionName);
    }

    @Override
    Table self() {
        return this;
    }

    @Override
    Tablespace defaultTablespace() {
        return cluster == null ? container.tablespace("USERS") : cluster.tablespace;
    }

    /** The table itself, or its partitions, or their subpartitions. */
    List<TablePart<?>> storedParts() {
        List<TablePart<?>> parts = new ArrayList<>();
        for (Partition partition : partitions) {
            parts.addAll(partition.partitions.isEmpty() ? List.of(partition) : partition.partitions);
        }
        return parts.isEmpty() ? List.of(this) : parts;
    }

    long bits(ToLongFunction<Trait> field) {
        return traits.stream().mapToLong(field).reduce(0, (a, b) -> a | b);
    }
}
