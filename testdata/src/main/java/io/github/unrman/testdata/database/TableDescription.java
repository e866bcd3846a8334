package io.github.unrman.testdata.database;

import io.github.unrman.testdata.database.StoredObject.Kind;
import io.github.unrman.testdata.tde.ColumnEncryption;
import io.github.unrman.testdata.value.RowIds;
import java.util.Map;

/** Puts a table in the dictionary. */
final class TableDescription {
    static final int GENERATED_NAME = 0x04;

    private static final long ORDINARY = 0x20000000;
    private static final long PARTITIONED = 0x20;
    private static final long INDEX_ORGANIZED = 0x40;
    private static final long HAS_OVERFLOW = 0x80;
    private static final long IS_OVERFLOW = 0x200;
    private static final long CLUSTERED = 0x400;
    private static final long DEFERRED = 1L << 34;

    private final Dictionary dictionary;
    private final Table table;
    private final TableLayout layout;
    private final ObjectName name;
    private final StoredObject stored;

    TableDescription(Dictionary dictionary, Table table, TableLayout layout, Map<TablePart<?>, PartWriter> writers) {
        this.dictionary = dictionary;
        this.table = table;
        this.layout = layout;
        String recycled = "BIN$" + RowIds.text(table.objectId, 1, 5, 3) + "gUw==$0";
        name = table.traits.contains(Trait.IN_RECYCLE_BIN) ? table.name.sibling(recycled) : table.name;
        stored = new StoredObject(dictionary, table, writers, Kind.TABLE, null);
    }

    void write() {
        stored.insert(name, table.bits(trait -> trait.objectFlags), table.bits(trait -> trait.segmentFlags));
        stored.insertPartitions(TablePart::storedIn);
        long property = table.bits(trait -> trait.property);
        for (Column column : table.columns) {
            property |= column.tableProperty();
        }
        if (table.cluster != null) {
            tab(stored, property | CLUSTERED)
                    .set("bobj# tab# clucols", table.cluster.objectId, table.tableNumber, table.keyColumns.size())
                    .insert();
        } else if (table.indexOrganized) {
            indexOrganized(property | ORDINARY | INDEX_ORGANIZED);
        } else {
            tab(stored, property | ORDINARY).insert();
        }
        ObjectRows objects = new ObjectRows(dictionary, name);
        objects.columns(table.objectId, layout);
        table.lobColumns(layout).forEach(lob -> new LobDescription(dictionary, lob, stored).write());
        layout.entries.forEach(this::addedDefault);
        if (table.hasEncryptedColumns()) {
            columnKey(table.encryption);
        }
        if (!name.owner().equals("SYS")) {
            new RuleRows(dictionary, table, layout).write(stored);
        }
        if (table.traits.contains(Trait.MATERIALIZED_VIEW)) {
            objects.object(table.helperId("view"), ObjectRows.MATERIALIZED_VIEW, null)
                    .insert();
        }
        if (table.traits.contains(Trait.IN_RECYCLE_BIN)) {
            recycle();
        }
    }

    private Dictionary.Row tab(StoredObject object, long property) {
        boolean encrypted = table.hasEncryptedColumns();
        boolean partitioned = !table.partitions.isEmpty();
        boolean placed = object.dataId(table) != null;
        return dictionary
                .row("tab$")
                .set("obj# dataobj#", object.id(table), object.dataId(table))
                .set("property", property | (partitioned ? PARTITIONED : 0) | (object.deferred(table) ? DEFERRED : 0))
                .set("cols intcols kernelcols", layout.visibleCount(), layout.entries.size(), layout.stored.size())
                .set("pctfree$ pctused$ initrans maxtrans audit$", 10, 40, 1, 255, "-".repeat(38))
                .set("flags trigflag", 0x40000001 | table.bits(trait -> trait.tableFlags), encrypted ? 0x10000 : 0)
                .set("spare1 spare6", 736, Database.CREATED)
                .at(placed ? table.storedIn() : table.container.tablespace("SYSTEM"), object.segment(table));
    }

    private void indexOrganized(long property) {
        String last = table.lastIndexColumn;
        if (last == null) {
            tab(stored, property).insert();
        } else {
            StoredObject overflow = stored.helper(Kind.TABLE, PartWriter.OVERFLOW);
            tab(stored, property | HAS_OVERFLOW)
                    .set("bobj#", overflow.id(table))
                    .insert();
            overflow.insert(name.sibling("SYS_IOT_OVER_" + table.objectId), GENERATED_NAME, 0);
            overflow.insertPartitions(TablePart::storedIn);
            tab(overflow, ORDINARY | IS_OVERFLOW)
                    .set("bobj# cols intcols kernelcols", table.objectId, 0, 0, 0)
                    .insert();
        }
        StoredObject index = stored.helper(Kind.INDEX, PartWriter.INDEX);
        int keys = table.keyColumns.size();
        boolean prefixed = table.traits.contains(Trait.PREFIX_COMPRESSED);
        index.insertIndex(name.sibling("SYS_IOT_TOP_" + table.objectId), TablePart::storedIn)
                .set("type# cols intcols pctthres$", 4, keys, keys, 50)
                .set("trunccnt", last == null ? 0 : layout.named(last).internal())
                .set("flags spare2", prefixed ? 0x20 : 0, prefixed ? Integer.valueOf(1) : null)
                .insert();
        for (int i = 0; i < keys; i++) {
            TableLayout.Entry key = layout.stored.get(i);
            dictionary
                    .row("icol$")
                    .set("obj# bo# col# intcol#", index.id(table), table.objectId, key.visible(), key.internal())
                    .set("pos# segcol# segcollength offset spare1", i + 1, 0, 0, 0, 0)
                    .insert();
        }
    }

    private void addedDefault(TableLayout.Entry entry) {
        Object value = entry.column().addedDefault();
        if (value != null) {
            Dictionary.Row row = dictionary
                    .row("ecol$")
                    .set("tabobj# colnum", table.objectId, entry.internal())
                    .set(
                            "binarydefval",
                            table.container.encoder.encode(entry.column().type(), value));
            if (layout.guarded.contains(entry)) {
                row.set("guard_id", layout.guarded.indexOf(entry));
            }
            row.insert();
        }
    }

    private void columnKey(ColumnEncryption encryption) {
        byte[] wrapped = encryption.wrappedKey();
        dictionary
                .row("enc$")
                .set(
                        "obj# owner# mkeyid",
                        table.objectId,
                        0,
                        encryption.master().base64Id() + "\0".repeat(12))
                .set(
                        "encalg intalg colklc klclen",
                        encryption.algorithm(),
                        encryption.integrity(),
                        wrapped,
                        wrapped.length)
                .insert();
    }

    private void recycle() {
        int id = table.objectId;
        dictionary
                .row("recyclebin$")
                .set("obj# owner# original_name", id, table.container.userId(name.owner()), table.name.name())
                .set("operation type# flags related bo purgeobj", 0, 1, 30, id, id, id)
                .set("droptime dropscn", Database.CREATED.plusYears(1), 20_000)
                .at(table.storedIn(), stored.segment(table))
                .insert();
    }
}
