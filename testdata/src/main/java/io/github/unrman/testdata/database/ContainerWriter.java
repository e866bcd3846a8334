package io.github.unrman.testdata.database;

import io.github.unrman.testdata.block.RowFormat;
import io.github.unrman.testdata.storage.ClusterWriter;
import io.github.unrman.testdata.storage.HeapBlocks;
import io.github.unrman.testdata.storage.Litter;
import io.github.unrman.testdata.storage.Segment;
import io.github.unrman.testdata.storage.SegmentKind;
import io.github.unrman.testdata.storage.Space;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Writes the tables of one container, and its dictionary. */
final class ContainerWriter {
    final Container container;
    private final Map<Tablespace, Space> spaces;
    private final Map<Cluster, ClusterWriter> clusters = new HashMap<>();

    ContainerWriter(Container container, Map<Tablespace, Space> spaces) {
        this.container = container;
        this.spaces = spaces;
    }

    /** Adds the users' segments to the map, and returns the dictionary's. */
    Map<String, WrittenSegment> write(Map<TablePart<?>, WrittenSegment> segments) {
        Dictionary dictionary = new Dictionary(this);
        for (Table table : container.tables) {
            TableLayout layout = new TableLayout(table.columns, table.keyColumns);
            Map<TablePart<?>, PartWriter> writers = new HashMap<>();
            for (TablePart<?> part : table.storedParts()) {
                PartWriter writer = new PartWriter(this, table, layout, part);
                writer.insertAll();
                segments.put(part, writer.finish());
                writers.put(part, writer);
            }
            new TableDescription(dictionary, table, layout, writers).write();
            dictionary.flush();
        }
        for (Cluster cluster : container.clusters) {
            cluster(cluster).finish();
            new ObjectRows(dictionary, cluster.name)
                    .cluster(cluster, cluster(cluster).blocks().segment());
        }
        new ContainerDescription(dictionary, this).write();
        return dictionary.finish();
    }

    Space space(Tablespace tablespace) {
        return Objects.requireNonNull(spaces.get(tablespace), "the tablespace is of another database");
    }

    ClusterWriter cluster(Cluster cluster) {
        return clusters.computeIfAbsent(cluster, key -> {
            Space space = space(cluster.tablespace);
            Segment segment = new Segment(space, SegmentKind.CLUSTER, cluster.objectId, cluster.dataObjectId);
            HeapBlocks blocks =
                    new HeapBlocks(segment, rowFormat(space, false), cluster.lastTableNumber + 1, Litter.USUAL);
            return new ClusterWriter(blocks, cluster.keyColumns.size());
        });
    }

    RowFormat rowFormat(Space space, boolean rowDependencies) {
        Database database = container.database;
        int scnBytes = database.release != Release.V11_2 && database.holds(Guess.WIDE_ROW_SCN) ? 8 : 6;
        return new RowFormat(
                space.format(),
                rowDependencies ? scnBytes : 0,
                database.holds(Guess.ROW_SCN_BEFORE_ADDRESSES),
                database.holds(Guess.EVERY_PIECE_IS_MEMBER));
    }
}
