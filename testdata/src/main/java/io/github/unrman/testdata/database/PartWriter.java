package io.github.unrman.testdata.database;

import io.github.unrman.testdata.block.RowFormat;
import io.github.unrman.testdata.storage.ClusterWriter;
import io.github.unrman.testdata.storage.HeapBlocks;
import io.github.unrman.testdata.storage.HeapWriter;
import io.github.unrman.testdata.storage.RowSink;
import io.github.unrman.testdata.storage.RowState;
import io.github.unrman.testdata.storage.Segment;
import io.github.unrman.testdata.storage.SegmentKind;
import io.github.unrman.testdata.storage.Space;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores the rows of one table or partition. */
final class PartWriter {
    final Table table;
    final TablePart<?> part;
    private final ContainerWriter container;
    private final TableLayout layout;
    private final RowLocations locations = new RowLocations();
    private @Nullable HeapBlocks heap;
    private @Nullable RowSink sink;
    private long liveRows;

    PartWriter(ContainerWriter container, Table table, TableLayout layout, TablePart<?> part) {
        this.container = container;
        this.table = table;
        this.layout = layout;
        this.part = part;
        if (!part.deferred && !table.traits.contains(Trait.EXTERNAL) && !table.traits.contains(Trait.TEMPORARY)) {
            open();
        }
    }

    /** The segment that holds the rows, unless there is none. */
    @Nullable
    Segment segment() {
        return heap == null ? null : heap.segment();
    }

    void insertAll() {
        part.forEachRow(this::insert);
    }

    void insert(Object[] row, long index) {
        RowSink rows = sink == null ? open() : sink;
        byte[][] cells = encode(row);
        RowState state = part.stateOf(index, this::encode);
        liveRows += state.deleted() ? 0 : 1;
        rows.insert(cells, state, address -> locations.set(index, address));
    }

    WrittenSegment finish() {
        if (sink != null) {
            sink.finish();
        }
        String name = part instanceof Partition partition ? partition.name : table.name.name();
        List<Integer> blocks = heap == null ? List.of() : heap.addresses();
        return new WrittenSegment(name, part.objectId, segment(), blocks, liveRows, locations);
    }

    private byte[][] encode(Object[] row) {
        return layout.encode(row, part.container.encoder);
    }

    private RowSink open() {
        if (table.cluster != null) {
            ClusterWriter cluster = container.cluster(table.cluster);
            heap = cluster.blocks();
            sink = cluster.table(table.tableNumber);
            return sink;
        }
        Space space = container.space(part.storedIn());
        Segment segment = new Segment(space, SegmentKind.TABLE, part.objectId, part.dataObjectId);
        RowFormat format = container.rowFormat(space, table.traits.contains(Trait.ROW_DEPENDENCIES));
        heap = new HeapBlocks(segment, format, 1, table.litter);
        sink = new HeapWriter(heap, 10);
        return sink;
    }
}
