package io.github.unrman.testdata.database;

import io.github.unrman.testdata.storage.Datafile;
import io.github.unrman.testdata.storage.Segment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The dictionary of one container, taking rows as the things that they describe are written. */
final class Dictionary {
    /** A row in the making. */
    final class Row {
        private final OpenTable table;
        private final Object[] values;

        private Row(OpenTable table) {
            this.table = table;
            values = new Object[table.layout.entries.size()];
        }

        /** Sets the columns that are named, with blanks between. */
        Row set(String columns, @Nullable Object... columnValues) {
            int[] places = table.places.computeIfAbsent(
                    columns,
                    key -> Arrays.stream(key.split(" "))
                            .mapToInt(name -> table.layout.named(name).value())
                            .toArray());
            if (places.length != columnValues.length) {
                throw new IllegalArgumentException(columnValues.length + " values for " + columns);
            }
            for (int i = 0; i < places.length; i++) {
                values[places[i]] = columnValues[i];
            }
            return this;
        }

        /** Sets ts#, file# and block# to the segment's header, or the last two to 0 if there is no segment. */
        Row at(Tablespace tablespace, @Nullable Segment segment) {
            return segment == null
                    ? set("ts# file# block#", tablespace.number, 0, 0)
                    : set(
                            "ts# file# block#",
                            tablespace.number,
                            fileNumber(segment),
                            segment.header().number());
        }

        /** Stores it flagged as deleted, as a row is until its block is compacted. */
        void insertDeleted() {
            table.deleted.add(table.rows);
            insert();
        }

        void insert() {
            for (Container.Amendment amendment : container.amendments) {
                if (table.equals(tables.get(amendment.table()))
                        && amendment.where().entrySet().stream().allMatch(this::has)) {
                    amendment.values().forEach((column, value) -> set(column, value));
                }
            }
            table.writer.insert(values, table.rows++);
        }

        private boolean has(Map.Entry<String, ?> value) {
            return value.getValue()
                    .equals(values[table.layout.named(value.getKey()).value()]);
        }
    }

    private static final class OpenTable {
        final TableLayout layout;
        final PartWriter writer;
        final Map<String, int[]> places = new HashMap<>();
        final Set<Long> deleted = new HashSet<>();
        long rows;

        OpenTable(ContainerWriter container, Table table) {
            table.deleted(deleted::contains);
            layout = new TableLayout(table.columns, table.keyColumns);
            writer = new PartWriter(container, table, layout, table);
        }
    }

    final Container container;
    private final ContainerWriter writer;
    private final SystemSchema schema;
    private final Map<String, OpenTable> tables = new LinkedHashMap<>();

    Dictionary(ContainerWriter writer) {
        this.writer = writer;
        container = writer.container;
        schema = new SystemSchema(container, writer.space(container.tablespace("SYSTEM")));
        schema.tables.forEach((name, table) -> tables.put(name, new OpenTable(writer, table)));
    }

    Row row(String table) {
        return new Row(Objects.requireNonNull(tables.get(table), () -> "no dictionary table " + table));
    }

    int fileNumber(Segment segment) {
        Datafile file = segment.header().file();
        return file.bigfile() && container.database.holds(Guess.BIGFILE_NUMBER_ZERO) ? 0 : file.relativeNumber();
    }

    int tablespaceNumber(Segment segment) {
        return container.tablespaces.values().stream()
                .filter(tablespace -> writer.space(tablespace).equals(segment.space()))
                .findFirst()
                .orElseThrow()
                .number;
    }

    /** Stores the clustered rows so far. */
    void flush() {
        schema.clusters.forEach(cluster -> writer.cluster(cluster).flush());
    }

    /** Has the dictionary describe itself, and closes it. */
    Map<String, WrittenSegment> finish() {
        Bootstrap bootstrap = new Bootstrap(this);
        for (Cluster cluster : schema.clusters) {
            Segment segment = writer.cluster(cluster).blocks().segment();
            new ObjectRows(this, cluster.name).cluster(cluster, segment);
            bootstrap.cluster(cluster, segment);
        }
        for (OpenTable table : tables.values()) {
            new TableDescription(this, table.writer.table, table.layout, Map.of(table.writer.table, table.writer))
                    .write();
            if (table.writer.table.objectId <= SystemSchema.BOOTSTRAP_ID) {
                bootstrap.table(table.writer.table, Objects.requireNonNull(table.writer.segment()));
            }
        }
        bootstrap.finish(writer.space(container.tablespace("SYSTEM")));
        schema.clusters.forEach(cluster -> writer.cluster(cluster).finish());
        Map<String, WrittenSegment> written = new HashMap<>();
        tables.forEach((name, table) -> written.put(name, table.writer.finish()));
        return written;
    }
}
