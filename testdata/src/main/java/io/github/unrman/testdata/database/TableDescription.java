package io.github.unrman.testdata.database;

import io.github.unrman.testdata.database.Column.Option;
import io.github.unrman.testdata.storage.Segment;
import io.github.unrman.testdata.value.RowIds;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a table in the dictionary. */
final class TableDescription {
    private static final long ORDINARY = 0x20000000;
    private static final long PARTITIONED = 0x20;
    private static final long CLUSTERED = 0x400;
    private static final long DEFERRED = 1L << 34;
    private static final int DEFERRED_PARTITION = 0x10000;

    private final Dictionary dictionary;
    private final Table table;
    private final TableLayout layout;
    private final ObjectName name;
    private final ObjectRows objects;
    private final Map<TablePart<?>, Segment> segments = new HashMap<>();

    TableDescription(Dictionary dictionary, Table table, TableLayout layout) {
        this.dictionary = dictionary;
        this.table = table;
        this.layout = layout;
        String recycled = "BIN$" + RowIds.text(table.objectId, 1, 5, 3) + "gUw==$0";
        name = table.traits.contains(Trait.IN_RECYCLE_BIN) ? new ObjectName(table.name.owner(), recycled) : table.name;
        objects = new ObjectRows(dictionary, name);
    }

    void add(PartWriter writer) {
        Segment segment = writer.segment();
        if (segment != null) {
            segments.put(writer.part, segment);
            if (table.cluster == null) {
                objects.segment(segment, table.bits(trait -> trait.segmentFlags));
            }
        } else if (writer.part.deferred) {
            dictionary
                    .row("deferred_stg$")
                    .set("obj# flags_stg", writer.part.objectId, 0)
                    .insert();
        }
    }

    void finish() {
        Segment segment = segments.get(table);
        Integer reserved = table.deferred ? Integer.valueOf(table.dataObjectId) : null;
        Integer dataObjectId = segment == null ? reserved : Integer.valueOf(segment.dataObjectId());
        long flags = table.bits(trait -> trait.objectFlags);
        objects.object(table.objectId, ObjectRows.TABLE, dataObjectId)
                .set("flags", flags)
                .insert();
        boolean encrypted = table.columns.stream().anyMatch(column -> column.is(Option.ENCRYPT));
        Dictionary.Row row = dictionary
                .row("tab$")
                .set("obj# dataobj# property", table.objectId, dataObjectId, property(segment))
                .set("cols intcols kernelcols", layout.visibleCount(), layout.entries.size(), layout.stored.size())
                .set("pctfree$ pctused$ initrans maxtrans audit$", 10, 40, 1, 255, "-".repeat(38))
                .set("flags trigflag", 0x40000001 | table.bits(trait -> trait.tableFlags), encrypted ? 0x10000 : 0)
                .set("spare1 spare6", 736, Database.CREATED)
                .at(table.partitions.isEmpty() ? table.storedIn() : table.container.tablespace("SYSTEM"), segment);
        if (table.cluster != null) {
            row.set("bobj# tab# clucols", table.cluster.objectId, table.tableNumber, table.keyColumns.size());
        }
        row.insert();
        objects.columns(table.objectId, layout);
        partitions(table);
        if (table.traits.contains(Trait.MATERIALIZED_VIEW)) {
            int id = table.container.helperObjectId(table.objectId, "view");
            objects.object(id, ObjectRows.MATERIALIZED_VIEW, null).insert();
        }
        if (table.traits.contains(Trait.IN_RECYCLE_BIN)) {
            recycle(segment);
        }
    }

    private long property(@Nullable Segment segment) {
        long property = table.bits(trait -> trait.property) | (table.cluster == null ? ORDINARY : CLUSTERED);
        for (Column column : table.columns) {
            property |= column.tableProperty();
        }
        return property
                | (table.partitions.isEmpty() ? 0 : PARTITIONED)
                | (table.deferred && segment == null ? DEFERRED : 0);
    }

    /** Last first, so that only part# gives their order. */
    private void partitions(TablePart<?> parent) {
        for (int i = parent.partitions.size() - 1; i >= 0; i--) {
            Partition partition = parent.partitions.get(i);
            Segment segment = segments.get(partition);
            boolean composite = !partition.partitions.isEmpty();
            boolean sub = parent instanceof Partition;
            Integer dataObjectId = composite ? null : partition.dataObjectId;
            int type = sub ? ObjectRows.TABLE_SUBPARTITION : ObjectRows.TABLE_PARTITION;
            objects.object(partition.objectId, type, dataObjectId)
                    .set("subname", partition.name)
                    .insert();
            String bound = Integer.toString(1000 * (i + 1));
            Dictionary.Row row = dictionary
                    .row(composite ? "tabcompart$" : sub ? "tabsubpart$" : "tabpart$")
                    .set("obj# dataobj#", partition.objectId, dataObjectId)
                    .set(sub ? "pobj# subpart#" : "bo# part#", parent.objectId, 10 * (i + 1))
                    .set("hiboundlen hiboundval", bound.length(), bound)
                    .set("flags", composite || segment != null ? 0 : DEFERRED_PARTITION);
            if (composite) {
                row.set("subpartcnt", partition.partitions.size()).insert();
                partitions(partition);
            } else {
                row.at(partition.storedIn(), segment)
                        .set("pctfree$ pctused$ initrans maxtrans", 10, 40, 1, 255)
                        .insert();
            }
        }
    }

    private void recycle(@Nullable Segment segment) {
        int id = table.objectId;
        dictionary
                .row("recyclebin$")
                .set("obj# owner# original_name", id, table.container.userId(name.owner()), table.name.name())
                .set("operation type# flags related bo purgeobj", 0, 1, 30, id, id, id)
                .set("droptime dropscn", Database.CREATED.plusYears(1), 20_000)
                .at(table.storedIn(), segment)
                .insert();
    }
}
