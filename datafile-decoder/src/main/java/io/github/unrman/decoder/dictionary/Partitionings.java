package io.github.unrman.decoder.dictionary;

import io.github.unrman.model.schema.Partitioning;
import io.github.unrman.model.schema.Partitioning.Level;
import io.github.unrman.model.schema.Partitioning.Method;
import io.github.unrman.model.schema.Partitioning.Part;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads partobj$ and the lists of partitions. Flags are those of Oracle's dpart.bsq and cdpart.sql. */
final class Partitionings {
    private static final Map<Long, Method> METHODS =
            Map.of(1L, Method.RANGE, 2L, Method.HASH, 3L, Method.SYSTEM, 4L, Method.LIST, 5L, Method.REFERENCE);
    private static final long LOCAL_INDEX = 0x01;
    private static final long GROWS = 0x40;
    private static final long SUBPARTITIONS_GROW = 0x8000;
    private static final long MADE_BY_INTERVAL = 0x8000;

    private final SchemaCatalog catalog;
    private final SchemaRows objects;
    private final SchemaRows keys;
    private final SchemaRows subkeys;
    private final SchemaRows templates;
    private final List<SchemaRows> partitions = new ArrayList<>();
    private final SchemaRows subpartitions;

    Partitionings(SchemaCatalog catalog, Set<Long> tables, Set<Long> indexes) {
        this.catalog = catalog;
        Set<Long> both = new HashSet<>(tables);
        both.addAll(indexes);
        objects = catalog.select("PARTOBJ$", "OBJ# PARTTYPE FLAGS SPARE2 INTERVAL_STR SUBPTN_INTERVAL_STR", both);
        keys = catalog.select("PARTCOL$", "OBJ# POS# INTCOL#", both);
        String columns = "BO# OBJ# PART# FLAGS HIBOUNDVAL";
        SchemaRows composites = catalog.select("TABCOMPART$", columns, tables);
        partitions.addAll(List.of(
                composites, catalog.select("TABPART$", columns, tables), catalog.select("INDPART$", columns, indexes)));
        catalog.read();
        Set<Long> composite = composites.valuesOf("BO#");
        subkeys = catalog.select("SUBPARTCOL$", "OBJ# POS# INTCOL#", composite);
        templates = catalog.select("DEFSUBPART$", "BO# SPART_POSITION SPART_NAME HIBOUNDVAL", composite);
        subpartitions =
                catalog.select("TABSUBPART$", "POBJ# OBJ# SUBPART# FLAGS HIBOUNDVAL", composites.valuesOf("OBJ#"));
        catalog.read();
    }

    boolean isLocal(long index) {
        return objects.only(index).has("FLAGS", LOCAL_INDEX);
    }

    /** That of a table, or of one of its indexes. */
    Partitioning of(long object, long table, ColumnSchemas columns) {
        SchemaRow row = objects.only(object);
        Method method = method(row.number("PARTTYPE"));
        Level level = new Level(
                method,
                method == Method.SYSTEM ? List.of() : columns.names(table, keys.of(object, "POS#")),
                method == Method.RANGE && row.has("FLAGS", GROWS) ? row.text("INTERVAL_STR") : null,
                method == Method.LIST && row.has("FLAGS", GROWS),
                0);
        Level sublevel = (row.number("SPARE2") & 0xFF) == 0
                ? null
                : sublevel(row, columns.names(table, subkeys.of(object, "POS#")));
        List<SchemaRow> listed = partitions.stream()
                .flatMap(rows -> rows.of(object, "PART#").stream())
                .toList();
        SchemaCatalog.found(listed.isEmpty() ? null : listed, "its partitions");
        List<Part> template = templates.of(object, "SPART_POSITION").stream()
                .map(part -> new Part(part.text("SPART_NAME"), part.textOrNull("HIBOUNDVAL"), List.of()))
                .toList();
        return new Partitioning(level, sublevel, parts(listed, level, sublevel), template);
    }

    private static Level sublevel(SchemaRow row, List<String> columns) {
        Method method = method(row.number("SPARE2") & 0xFF);
        boolean grows = row.has("FLAGS", SUBPARTITIONS_GROW);
        return new Level(
                method,
                columns,
                method == Method.RANGE && grows ? row.text("SUBPTN_INTERVAL_STR") : null,
                method == Method.LIST && grows,
                method == Method.HASH ? (int) (row.number("SPARE2") >> 16 & 0xFFFF) : 0);
    }

    private List<Part> parts(List<SchemaRow> rows, Level level, @Nullable Level sublevel) {
        boolean bounded = level.method() == Method.RANGE || level.method() == Method.LIST;
        return rows.stream()
                .filter(row -> level.interval() == null || !row.has("FLAGS", MADE_BY_INTERVAL))
                .map(row -> new Part(
                        catalog.object(row.number("OBJ#")).subname(),
                        bounded ? row.text("HIBOUNDVAL") : null,
                        sublevel == null
                                ? List.of()
                                : parts(subpartitions.of(row.number("OBJ#"), "SUBPART#"), sublevel, null)))
                .toList();
    }

    private static Method method(long number) {
        return SchemaCatalog.found(METHODS.get(number), "a name for method " + number);
    }
}
