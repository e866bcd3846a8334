package io.github.unrman.testdata.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The right answers about one table, kept apart from its blocks. A value is null, a {@code Long} (NUMBER of at most
 * ten digits), an ASCII {@code String} (VARCHAR2) or a {@code LocalDateTime} (DATE). What commits at an SCN is there
 * as of that SCN.
 */
public final class TableModel {
    /** A committed row. */
    public record Row(String rowId, List<@Nullable Object> values) {}

    /** {@code type} is as DDL spells it. */
    public record Column(String name, String type) {}

    private final String name;
    private final int objectId;
    private final Map<String, List<@Nullable Object>> firstRows = new LinkedHashMap<>();
    private final NavigableMap<Long, List<Column>> columns = new TreeMap<>();
    private final NavigableMap<Long, String> names = new TreeMap<>();
    private final NavigableMap<Long, Integer> dataObjectIds = new TreeMap<>();
    private final List<Change> changes = new ArrayList<>();
    private long dropScn = Long.MAX_VALUE;

    TableModel(String name, int objectId, int dataObjectId, List<Column> firstColumns) {
        this.name = name;
        this.objectId = objectId;
        names.put(0L, name);
        columns.put(0L, firstColumns);
        dataObjectIds.put(0L, dataObjectId);
    }

    /** OWNER.NAME, or PDB1.OWNER.NAME. */
    public String name() {
        return name;
    }

    /** The same after the renames that have committed by then. */
    public String nameAt(long scn) {
        return Objects.requireNonNull(names.floorEntry(scn)).getValue();
    }

    public int objectId() {
        return objectId;
    }

    public int dataObjectIdAt(long scn) {
        return Objects.requireNonNull(dataObjectIds.floorEntry(scn)).getValue();
    }

    public List<Column> columnsAt(long scn) {
        return Objects.requireNonNull(columns.floorEntry(scn)).getValue();
    }

    /** The SCN at which its drop committed, or the highest there is. */
    public long dropScn() {
        return dropScn;
    }

    /** In no particular order. After a drop, the rows that it had then. */
    public List<Row> rowsAt(long scn) {
        Map<String, List<@Nullable Object>> rows = new LinkedHashMap<>(firstRows);
        changes.stream().takeWhile(change -> change.commitScn() <= scn).forEach(change -> {
            switch (change.operation()) {
                case INSERT, UPDATE -> rows.put(change.rowId(), change.after());
                case DELETE -> rows.remove(change.rowId());
                case TRUNCATE -> rows.clear();
            }
        });
        int width = columnsAt(scn).size();
        return rows.entrySet().stream()
                .map(row -> new Row(row.getKey(), widened(row.getValue(), width)))
                .toList();
    }

    /** In commit order, and within a transaction in the order that they were made. */
    public List<Change> changes() {
        return Collections.unmodifiableList(changes);
    }

    @Override
    public String toString() {
        return name;
    }

    static List<@Nullable Object> widened(List<@Nullable Object> values, int width) {
        return Arrays.asList(Arrays.copyOf(values.toArray(), width));
    }

    void addFirstRow(String rowId, List<@Nullable Object> values) {
        firstRows.put(rowId, values);
    }

    void add(Change change) {
        changes.add(change);
    }

    void addColumn(long scn, Column column) {
        columns.put(
                scn, Stream.concat(columnsAt(scn).stream(), Stream.of(column)).toList());
    }

    void setDataObjectId(long scn, int id) {
        dataObjectIds.put(scn, id);
    }

    void rename(long scn, String to) {
        names.put(scn, name.substring(0, name.lastIndexOf('.') + 1) + to);
    }

    void drop(long scn) {
        dropScn = scn;
    }
}
