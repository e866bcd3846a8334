package io.github.unrman.testdata.database;

import io.github.unrman.testdata.block.RowFormat;
import io.github.unrman.testdata.storage.ClusterWriter;
import io.github.unrman.testdata.storage.CompressingWriter;
import io.github.unrman.testdata.storage.HeapBlocks;
import io.github.unrman.testdata.storage.HeapWriter;
import io.github.unrman.testdata.storage.IndexOrganizedWriter;
import io.github.unrman.testdata.storage.Litter;
import io.github.unrman.testdata.storage.LobWriter;
import io.github.unrman.testdata.storage.RowSink;
import io.github.unrman.testdata.storage.RowState;
import io.github.unrman.testdata.storage.Segment;
import io.github.unrman.testdata.storage.SegmentKind;
import io.github.unrman.testdata.value.Stored;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stores the rows of one table or partition, in its segment and in those that serve it. */
final class PartWriter {
    static final String INDEX = "index";
    static final String OVERFLOW = "overflow";

    final Table table;
    final TablePart<?> part;
    /** The segments that serve it, by role. */
    final Map<String, Segment> helpers = new LinkedHashMap<>();

    private final ContainerWriter container;
    private final TableLayout layout;
    private final RowLocations locations = new RowLocations();
    private final Map<Integer, Function<Object, byte[]>> lobEncoders = new HashMap<>();
    private final List<LobWriter> lobWriters = new ArrayList<>();
    private Supplier<List<Integer>> blocks = List::of;
    private @Nullable Segment segment;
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

    /** Its own heap or cluster segment, unless it has none. */
    @Nullable
    Segment segment() {
        return segment;
    }

    boolean deferred() {
        return part.deferred && sink == null;
    }

    void insertAll() {
        part.forEachRow(this::insert);
    }

    void insert(Object[] row, long index) {
        RowSink rows = sink == null ? open() : sink;
        byte[][] cells = cells(row);
        RowState state = part.stateOf(index, this::cells);
        liveRows += state.deleted() ? 0 : 1;
        rows.insert(cells, state, address -> locations.set(index, address));
    }

    WrittenSegment finish() {
        if (sink != null) {
            sink.finish();
        }
        lobWriters.forEach(LobWriter::finish);
        String name = part instanceof Partition partition ? partition.name : table.name.name();
        return new WrittenSegment(
                name, part.objectId, helpers.getOrDefault(INDEX, segment), blocks.get(), liveRows, locations, helpers);
    }

    private byte[][] cells(Object[] row) {
        return layout.cells(row, (entry, value) -> encrypted(entry.column(), value, encode(entry, value)));
    }

    /** A LOB's locator stays clear, and bytes that a test gives as stored stay as they are. */
    private byte[] encrypted(Column column, Object value, byte[] plain) {
        return !column.is(Column.Option.ENCRYPT)
                        || column.type().storedAsLob()
                        || value instanceof Stored
                        || plain.length == 0
                ? plain
                : table.encryption.encrypt(plain, !column.is(Column.Option.NO_SALT));
    }

    private byte[] encode(TableLayout.Entry entry, Object value) {
        Function<Object, byte[]> lob = lobEncoders.isEmpty() ? null : lobEncoders.get(entry.internal());
        boolean emptyString = entry.column().type().extended() && value.equals("");
        return lob == null || value instanceof Stored || emptyString
                ? part.container.encoder.encode(entry.column().type(), value)
                : lob.apply(value);
    }

    private RowSink open() {
        RowSink rows =
                table.cluster != null ? openMember(table.cluster) : table.indexOrganized ? openIndex() : openHeap();
        for (LobColumn lob : table.lobColumns(layout)) {
            Tablespace tablespace = lob.tablespace(part);
            LobWriter writer = lob.open(
                    helper(LobColumn.role(lob.name()), SegmentKind.LOB, tablespace),
                    helper(LobColumn.indexRole(lob.name()), SegmentKind.INDEX, tablespace));
            lobWriters.add(writer);
            lobEncoders.put(lob.entry().internal(), value -> writer.store(lob.content(value)));
        }
        sink = rows;
        return rows;
    }

    private RowSink openMember(Cluster cluster) {
        ClusterWriter writer = container.cluster(cluster);
        segment = writer.blocks().segment();
        blocks = writer.blocks()::addresses;
        return writer.table(table.tableNumber);
    }

    private RowSink openHeap() {
        segment = new Segment(container.space(part.storedIn()), SegmentKind.TABLE, part.objectId, part.dataObjectId);
        HeapBlocks heap = heapBlocks(segment);
        blocks = heap::addresses;
        boolean oltp = table.traits.contains(Trait.OLTP_COMPRESSION);
        if (!oltp && !table.traits.contains(Trait.BASIC_COMPRESSION)) {
            return new HeapWriter(heap, 10);
        }
        Database database = part.container.database;
        CompressingWriter.Style style = new CompressingWriter.Style(
                oltp,
                database.holds(Guess.COMPRESSED_ROWS_HAVE_FOURTH_BYTE),
                table.traits.contains(Trait.PERMUTED_COLUMNS));
        return new CompressingWriter(heap, style);
    }

    private RowSink openIndex() {
        Database database = part.container.database;
        Segment index = helper(INDEX, SegmentKind.INDEX, part.storedIn());
        String last = table.lastIndexColumn;
        HeapWriter overflow = last == null
                ? null
                : new HeapWriter(heapBlocks(helper(OVERFLOW, SegmentKind.TABLE, part.storedIn())), 10);
        int keys = table.keyColumns.size();
        IndexOrganizedWriter.Layout shape = new IndexOrganizedWriter.Layout(
                keys,
                last == null ? layout.stored.size() : Math.max(keys, layout.stored.indexOf(layout.named(last)) + 1),
                database.holds(Guess.BARE_KEYS_HAVE_NO_PIECE),
                table.litter != Litter.NONE);
        IndexOrganizedWriter writer =
                new IndexOrganizedWriter(index, container.rowFormat(index.space(), false), shape, overflow);
        if (table.traits.contains(Trait.PREFIX_COMPRESSED)) {
            writer.compressPrefixes();
        }
        blocks = writer::leaves;
        return writer;
    }

    private HeapBlocks heapBlocks(Segment heap) {
        RowFormat format = container.rowFormat(heap.space(), table.traits.contains(Trait.ROW_DEPENDENCIES));
        return new HeapBlocks(heap, format, 1, table.litter);
    }

    private Segment helper(String role, SegmentKind kind, Tablespace tablespace) {
        Segment helper = new Segment(container.space(tablespace), kind, part.helperId(role), part.helperDataId(role));
        helpers.put(role, helper);
        return helper;
    }
}
