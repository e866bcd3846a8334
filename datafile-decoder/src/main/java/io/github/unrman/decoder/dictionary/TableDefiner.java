package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.Partition;
import io.github.unrman.decoder.schema.RowLayout;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.schema.TableSummary;
import io.github.unrman.decoder.segment.Segment;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Defines many tables at once, with one pass over each dictionary table. */
final class TableDefiner {
    private final Dictionary dictionary;
    private final ColumnDefiner columns;
    private final TableRows rows;
    private final SegmentCatalog segments;

    /**
     * Reads the rows.
     *
     * @param allColumns false keeps only the columns that matter to {@link #summary}, which saves most of the memory
     */
    TableDefiner(Dictionary dictionary, List<TableName> names, boolean allColumns) {
        this.dictionary = dictionary;
        columns = new ColumnDefiner(dictionary);
        Set<Long> ids = names.stream().map(TableName::objectId).collect(Collectors.toSet());
        rows = new TableRows(
                dictionary.reader, dictionary.bootstrap, ids, column -> allColumns || columns.needsAttention(column));
        segments = new SegmentCatalog(
                dictionary, rows.tables().stream().map(TableRow::address).collect(Collectors.toSet()));
    }

    /** Null for a table that is only a part of another. */
    @Nullable
    TableSummary summary(TableName name) {
        TableRow table = rows.table(name.objectId());
        if (table == null || table.has(TableRow.OVERFLOW)) {
            return null;
        }
        String refusal = refusal(table);
        for (ColumnDefinition column : columns.define(rows.columns(table.id()))) {
            if (refusal == null && column.refusal() != null) {
                refusal = "column " + column.name() + ": " + column.refusal();
            }
        }
        for (Partition partition : partitions(table)) {
            Segment segment = partition.segment();
            if (refusal == null && segment != null && segment.tablespace().find(segment.headerRdba()) == null) {
                refusal = segment.tablespace().absence(segment.headerRdba());
            }
        }
        Long rowEstimate = table.rowEstimate() < 0 ? null : table.rowEstimate();
        return new TableSummary(name, table.storage(), 0, segments.bytes(table.address()), rowEstimate, refusal);
    }

    TableDefinition definition(TableName name, @Nullable String timeZone) {
        TableRow table = rows.table(name.objectId());
        if (table == null) {
            RowLayout none = new RowLayout(Storage.HEAP, 0, 0, 0);
            return new TableDefinition(name, List.of(), none, List.of(), null, "the dictionary has no tab$ row for it");
        }
        List<ColumnRow> columnRows = rows.columns(table.id());
        int width = columnRows.stream().mapToInt(ColumnRow::position).max().orElse(-1) + 1;
        ObjectRow object = object(table);
        int doubts = object.doubts() == 0 ? 0 : Cells.NEWER;
        for (ColumnRow column : columnRows) {
            doubts |= column.doubts();
        }
        String refusal = refusal(table);
        return new TableDefinition(
                name,
                columns.define(columnRows),
                new RowLayout(table.storage(), table.table(), table.keyColumns(), width),
                partitions(table),
                new DefinitionOrigin(dictionary.reader.checkpoint(), object.lastChange(), doubts, timeZone),
                refusal == null ? incompleteness(table, columnRows) : refusal);
    }

    private ObjectRow object(TableRow table) {
        return Objects.requireNonNull(dictionary.objects.get(table.id()));
    }

    private List<Partition> partitions(TableRow table) {
        SegmentAddress address = table.address();
        Segment segment = address.isAbsent() ? null : dictionary.tablespaces.segment(address, table.dataObjectId());
        return List.of(new Partition("", null, segment));
    }

    private static @Nullable String incompleteness(TableRow table, List<ColumnRow> columns) {
        long distinct =
                columns.stream().mapToInt(ColumnRow::internalNumber).distinct().count();
        return distinct == table.columnCount() && distinct == columns.size()
                ? null
                : "the dictionary holds " + columns.size() + " rows for its " + table.columnCount() + " columns";
    }

    private @Nullable String refusal(TableRow table) {
        if (table.storage() == Storage.EXTERNAL) {
            return "it is an external table, whose rows are in files outside the database";
        }
        if (table.storage() == Storage.TEMPORARY || object(table).has(ObjectRow.TEMPORARY)) {
            return "it is a temporary table, whose rows are never backed up";
        }
        if (object(table).has(ObjectRow.DATA_LINK) && dictionary.pluggable) {
            return "it is a data link, whose rows are in the root container";
        }
        if (table.has(TableRow.OBJECT_TABLE | TableRow.NESTED_TABLE)) {
            return "it is a table of objects or a nested table, which cannot be read";
        }
        if (table.has(TableRow.OVERFLOW)) {
            return "it is the overflow of an index-organized table; export that table";
        }
        if (rows.columns(table.id()).stream().anyMatch(column -> column.has(ColumnRow.BEING_DROPPED))) {
            return "one of its columns was being dropped, so its rows are of two shapes";
        }
        if (table.has(TableRow.PARTITIONED | TableRow.INDEX_ORGANIZED)) {
            return "it is partitioned or index-organized, which is not supported";
        }
        if (table.address().isAbsent() && !table.has(TableRow.DEFERRED)) {
            return "the dictionary gives it no segment";
        }
        return segments.refusal(table.address());
    }
}
