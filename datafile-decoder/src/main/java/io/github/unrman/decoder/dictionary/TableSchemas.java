package io.github.unrman.decoder.dictionary;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.schema.ColumnSchema;
import io.github.unrman.model.schema.Index;
import io.github.unrman.model.schema.ObjectName;
import io.github.unrman.model.schema.TableSchema;
import io.github.unrman.model.schema.TableSchema.Property;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Defines tables with their indexes. Flags are those of Oracle's dcore.bsq. */
final class TableSchemas {
    /** With its constraints and its line of the script. */
    private static final long HEAP_PER_COLUMN = 1024;

    private static final long ROW_DEPENDENCIES = 0x800000;
    private static final long IDS_ARE_KEYS = 0x1000;
    private static final long READ_ONLY = 0x200000;
    private static final Map<Property, Long> PROPERTIES = Map.of(
            Property.INDEX_ORGANIZED, TableRow.INDEX_ORGANIZED,
            Property.OVERFLOW, TableRow.HAS_OVERFLOW,
            Property.TEMPORARY, TableRow.TEMPORARY,
            Property.PRESERVE_ROWS, 0x800000L);

    private static final long B_TREE = 1;
    private static final long BITMAP = 2;
    private static final long HOLDS_TABLE = 4;
    /** Oracle makes these by itself, for an index-organized or nested table or a LOB. */
    private static final Set<Long> IMPLICIT = Set.of(HOLDS_TABLE, 5L, 8L);

    private static final long PARTITIONED_INDEX = 0x02;
    private static final long JOIN_INDEX = 0x400;
    private static final long MADE_BY_KEY = 0x1000;
    private static final long PREFIX_COMPRESSED = 0x20;

    private static final long KEY_DESCENDS = 0x02;

    final Constraints constraints;
    final ColumnSchemas columns;
    private final SchemaCatalog catalog;
    private final SchemaRows tables;
    private final SchemaRows indexes;
    private final SchemaRows indexKeys;
    private final Partitionings partitionings;

    /** The columns of some views are read along. */
    TableSchemas(SchemaCatalog catalog, Set<Long> ids, Set<Long> views) {
        this.catalog = catalog;
        tables = catalog.select("TAB$", "OBJ# INTCOLS FLAGS PROPERTY TRIGFLAG", ids);
        indexes = catalog.select("IND$", "BO# OBJ# TYPE# FLAGS PROPERTY TRUNCCNT SPARE2", ids);
        indexKeys = catalog.select("ICOL$", "BO# OBJ# POS# INTCOL# SPARE1", ids);
        catalog.read();
        requireHeap(ids.stream()
                .flatMap(id -> tables.of(id).stream())
                .mapToLong(row -> row.number("INTCOLS"))
                .sum());
        constraints = new Constraints(catalog, ids);
        columns = new ColumnSchemas(
                catalog,
                Stream.of(ids, views, constraints.parents())
                        .flatMap(Set::stream)
                        .collect(Collectors.toSet()));
        partitionings = new Partitionings(
                catalog,
                tables.valuesOf("OBJ#", row -> row.has("PROPERTY", TableRow.PARTITIONED)),
                indexes.valuesOf("OBJ#", row -> row.has("PROPERTY", PARTITIONED_INDEX)));
    }

    private static void requireHeap(long columnCount) {
        if (columnCount * HEAP_PER_COLUMN > Runtime.getRuntime().maxMemory()) {
            throw Refusal.of(
                    Reason.LIMIT_EXCEEDED,
                    "the definitions of " + columnCount + " columns need a Java heap of "
                            + ((columnCount * HEAP_PER_COLUMN) >> 20) + " MB",
                    Remedy.other("Give Java a larger heap, or take fewer schemas at a time"));
        }
    }

    /** Null for a table that Oracle makes as a part of another. */
    @Nullable
    TableSchema define(long id) {
        SchemaRow row = tables.only(id);
        ObjectName name = catalog.object(id).name();
        if (row.has("PROPERTY", TableRow.OVERFLOW | TableRow.NESTED_TABLE)) {
            return null;
        } else if (row.has("PROPERTY", TableRow.EXTERNAL)) {
            throw new IllegalArgumentException("it is an external table");
        }
        noteOmissions(id, row, name);
        Set<Property> properties = row.flags("PROPERTY", PROPERTIES);
        properties.addAll(row.flags(
                "FLAGS",
                Map.of(Property.ROW_DEPENDENCIES, ROW_DEPENDENCIES, Property.ROW_MOVEMENT, TableRow.ROW_MOVEMENT)));
        List<ColumnSchema> defined = new ArrayList<>();
        for (ColumnRow column : columns.selectable(id)) {
            if (column.has(ColumnRow.HIDDEN) && column.name().equals("ORA_ARCHIVE_STATE")) {
                properties.add(Property.ROW_ARCHIVAL);
            } else {
                Stream.ofNullable(catalog.attempt(
                                name, "column " + columns.name(column), () -> columns.define(id, column)))
                        .forEach(defined::add);
            }
        }
        SchemaCatalog.found(defined.isEmpty() ? null : defined, "its columns");
        Map<Long, Index> own = indexesOf(id, name);
        return new TableSchema(
                name,
                properties,
                defined,
                constraints.of(id, columns, own),
                List.copyOf(own.values()),
                row.has("PROPERTY", TableRow.PARTITIONED)
                        ? catalog.attempt(name, "its partitioning", () -> partitionings.of(id, id, columns))
                        : null,
                properties.contains(Property.OVERFLOW) ? overflowAfter(id) : null,
                columns.comment(id, 0),
                row.has("PROPERTY", TableRow.OBJECT_TABLE) ? columns.rowType(id) : null,
                columns.nestedAttributes(id));
    }

    private void noteOmissions(long id, SchemaRow row, ObjectName name) {
        if (columns.rows(id).size() < row.number("INTCOLS")) {
            catalog.omit(
                    name,
                    "some columns: the dictionary holds " + columns.rows(id).size() + " of " + row.number("INTCOLS"));
        }
        if (row.has("PROPERTY", TableRow.CLUSTERED)) {
            catalog.omit(name, "its cluster");
        }
        if (row.has("PROPERTY", IDS_ARE_KEYS)) {
            catalog.omit(name, "OBJECT IDENTIFIER IS PRIMARY KEY");
        }
        if (row.has("TRIGFLAG", READ_ONLY)) {
            catalog.omit(name, "READ ONLY, so that it can be loaded");
        }
        columns.selectable(id).stream()
                .filter(column -> !column.has(ColumnRow.INVISIBLE)
                        && column.has(ColumnRow.HIDDEN)
                        && !column.name().equals("ORA_ARCHIVE_STATE"))
                .forEach(column -> catalog.omit(name, "the feature that added column " + columns.name(column)));
    }

    /** For an index-organized table, ind$.trunccnt is the number of the last column in the index. */
    private @Nullable String overflowAfter(long table) {
        return indexes.of(table).stream()
                .filter(row -> row.number("TYPE#") == HOLDS_TABLE && row.number("TRUNCCNT") > 0)
                .map(row -> columns.name(columns.row(table, row.number("TRUNCCNT"))))
                .findFirst()
                .orElse(null);
    }

    private Map<Long, Index> indexesOf(long table, ObjectName name) {
        Map<Long, Index> found = new LinkedHashMap<>();
        for (SchemaRow row : indexes.of(table, "OBJ#")) {
            boolean implicit = IMPLICIT.contains(row.number("TYPE#"))
                    || (row.has("PROPERTY", MADE_BY_KEY) && !row.has("PROPERTY", PARTITIONED_INDEX));
            long id = row.number("OBJ#");
            Index index =
                    implicit ? null : catalog.attempt(name, "index " + catalog.describe(id), () -> index(table, row));
            if (index != null) {
                found.put(id, index);
            }
        }
        return found;
    }

    private Index index(long table, SchemaRow row) {
        long id = row.number("OBJ#");
        long type = row.number("TYPE#");
        if ((type != B_TREE && type != BITMAP) || row.has("PROPERTY", JOIN_INDEX)) {
            throw new IllegalArgumentException("it is a domain, join or cluster index");
        }
        Set<Index.Property> properties =
                row.flags("PROPERTY", Map.of(Index.Property.UNIQUE, 0x01L, Index.Property.REVERSE, 0x04L));
        properties.addAll(
                row.flags("FLAGS", Map.of(Index.Property.UNUSABLE, 0x01L, Index.Property.INVISIBLE, 0x200000L)));
        properties.addAll(row.flags("TYPE#", Map.of(Index.Property.BITMAP, BITMAP)));
        boolean partitioned = row.has("PROPERTY", PARTITIONED_INDEX);
        boolean local = partitioned && partitionings.isLocal(id);
        if (local) {
            properties.add(Index.Property.LOCAL);
        }
        List<Index.Key> keys = indexKeys.of(table, "POS#").stream()
                .filter(key -> key.number("OBJ#") == id)
                .map(key -> key(table, key))
                .toList();
        return new Index(
                catalog.object(id).name(),
                properties,
                SchemaCatalog.found(keys.isEmpty() ? null : keys, "its columns"),
                row.has("FLAGS", PREFIX_COMPRESSED) ? (int) row.number("SPARE2") : 0,
                partitioned && !local ? partitionings.of(id, table, columns) : null);
    }

    /** An expression or a descending column is kept in a hidden column. A user's own virtual column goes by its name. */
    private Index.Key key(long table, SchemaRow key) {
        ColumnRow column = columns.row(table, key.number("INTCOL#"));
        boolean descending = key.has("SPARE1", KEY_DESCENDS);
        return column.isSelectable()
                ? new Index.Key(columns.name(column), false, descending)
                : new Index.Key(
                        SchemaCatalog.found(columns.expression(table, column.internalNumber()), "its expression"),
                        true,
                        descending);
    }
}
