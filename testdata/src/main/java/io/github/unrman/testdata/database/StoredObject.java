package io.github.unrman.testdata.database;

import io.github.unrman.testdata.storage.Segment;
import io.github.unrman.testdata.storage.SegmentKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table, or an index, overflow table or LOB that serves it and is partitioned as it is. */
final class StoredObject {
    enum Kind {
        TABLE(2, 19, 34, "tab"),
        INDEX(1, 20, 35, "ind"),
        LOB(21, 40, 41, "lob");

        private final int type;
        private final int partitionType;
        private final int subpartitionType;
        private final String prefix;

        Kind(int type, int partitionType, int subpartitionType, String prefix) {
            this.type = type;
            this.partitionType = partitionType;
            this.subpartitionType = subpartitionType;
            this.prefix = prefix;
        }
    }

    /** {@code number} orders the partitions of one parent, with gaps. */
    record Place(Partition partition, TablePart<?> parent, int number) {
        boolean composite() {
            return !partition.partitions.isEmpty();
        }

        boolean sub() {
            return parent instanceof Partition;
        }
    }

    private static final int DEFERRED_PARTITION = 0x10000;

    private final Dictionary dictionary;
    private final Table table;
    private final Map<TablePart<?>, PartWriter> writers;
    private final Kind kind;
    private final @Nullable String role;

    /** {@code role} is null for the table itself. */
    StoredObject(
            Dictionary dictionary,
            Table table,
            Map<TablePart<?>, PartWriter> writers,
            Kind kind,
            @Nullable String role) {
        this.dictionary = dictionary;
        this.table = table;
        this.writers = writers;
        this.kind = kind;
        this.role = role;
    }

    StoredObject helper(Kind helperKind, String helperRole) {
        return new StoredObject(dictionary, table, writers, helperKind, helperRole);
    }

    int id(TablePart<?> part) {
        return role == null ? part.objectId : part.helperId(role);
    }

    @Nullable
    Integer dataId(TablePart<?> part) {
        Segment segment = segment(part);
        if (segment != null) {
            return segment.dataObjectId();
        }
        if (!deferred(part) || (role == null && table.indexOrganized)) {
            return null;
        }
        return role == null ? part.dataObjectId : part.helperDataId(role);
    }

    @Nullable
    Segment segment(TablePart<?> part) {
        PartWriter writer = writers.get(part);
        return writer == null ? null : role == null ? writer.segment() : writer.helpers.get(role);
    }

    boolean deferred(TablePart<?> part) {
        PartWriter writer = writers.get(part);
        return writer != null && writer.deferred();
    }

    /** Last first, so that only their numbers give their order. */
    List<Place> places() {
        List<Place> places = new ArrayList<>();
        addPlaces(table, places);
        return places;
    }

    /** Its rows in obj$, and in seg$ or deferred_stg$. */
    void insert(ObjectName name, long objectFlags, long segmentFlags) {
        ObjectRows objects = new ObjectRows(dictionary, name);
        objects.object(id(table), kind.type, dataId(table))
                .set("flags", objectFlags)
                .insert();
        insertStorage(objects, table, segmentFlags);
        for (Place place : places()) {
            Partition partition = place.partition();
            objects.object(id(partition), place.sub() ? kind.subpartitionType : kind.partitionType, dataId(partition))
                    .set("subname flags", partition.name, objectFlags)
                    .insert();
            insertStorage(objects, partition, segmentFlags);
        }
    }

    /** The rows of tabpart$, indpart$ and their like. There is no indcompart$ here. */
    void insertPartitions(Function<TablePart<?>, Tablespace> tablespace) {
        for (Place place : places()) {
            if (place.composite() && kind != Kind.TABLE) {
                continue;
            }
            Partition partition = place.partition();
            Dictionary.Row row = dictionary
                    .row(kind.prefix + (place.composite() ? "compart$" : place.sub() ? "subpart$" : "part$"))
                    .set("obj# dataobj#", id(partition), dataId(partition))
                    .set(place.sub() ? "pobj# subpart#" : "bo# part#", id(place.parent()), place.number())
                    .set("flags", deferred(partition) ? DEFERRED_PARTITION : 0);
            if (kind == Kind.TABLE) {
                String bound = Integer.toString(100 * place.number());
                row.set("hiboundlen hiboundval", bound.length(), bound);
            }
            if (place.composite()) {
                row.set("subpartcnt", partition.partitions.size());
            } else {
                row.at(tablespace.apply(partition), segment(partition)).set("pctfree$ initrans maxtrans", 10, 1, 255);
            }
            row.insert();
        }
    }

    /** Inserts all that describes an index but its row of ind$, which is returned to be completed. */
    Dictionary.Row insertIndex(ObjectName name, Function<TablePart<?>, Tablespace> tablespace) {
        insert(name, TableDescription.GENERATED_NAME, 0);
        insertPartitions(tablespace);
        return dictionary
                .row("ind$")
                .set("obj# dataobj# bo#", id(table), dataId(table), table.objectId)
                .at(tablespace.apply(table), segment(table))
                .set(
                        "indmethod# pctfree$ initrans maxtrans property",
                        0,
                        10,
                        2,
                        255,
                        table.partitions.isEmpty() ? 1 : 3);
    }

    private void insertStorage(ObjectRows objects, TablePart<?> part, long segmentFlags) {
        Segment segment = segment(part);
        if (segment != null && segment.kind() != SegmentKind.CLUSTER) {
            objects.segment(segment, segmentFlags);
        } else if (deferred(part)) {
            dictionary.row("deferred_stg$").set("obj# flags_stg", id(part), 0).insert();
        }
    }

    private static void addPlaces(TablePart<?> parent, List<Place> places) {
        for (int i = parent.partitions.size() - 1; i >= 0; i--) {
            places.add(new Place(parent.partitions.get(i), parent, 10 * (i + 1)));
            addPlaces(parent.partitions.get(i), places);
        }
    }
}
