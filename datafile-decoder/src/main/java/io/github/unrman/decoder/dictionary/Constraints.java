package io.github.unrman.decoder.dictionary;

import io.github.unrman.model.schema.Constraint;
import io.github.unrman.model.schema.Constraint.Kind;
import io.github.unrman.model.schema.Constraint.Property;
import io.github.unrman.model.schema.Index;
import io.github.unrman.model.schema.ObjectName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads con$, cdef$ and ccol$. Kinds and flags were seen in the values of a 23ai dictionary. */
final class Constraints {
    private static final Map<Long, Kind> KINDS =
            Map.of(1L, Kind.CHECK, 2L, Kind.PRIMARY_KEY, 3L, Kind.UNIQUE, 4L, Kind.FOREIGN_KEY, 7L, Kind.NOT_NULL);
    /** Scopes and other rules of REF and object columns. The remaining kinds only direct Oracle's own logging or hashing. */
    private static final Set<Long> OF_OBJECTS = Set.of(9L, 10L, 11L, 13L);

    private static final long VALIDATED = 0x04;
    private static final Map<Property, Long> PROPERTIES = Map.of(
            Property.DEFERRABLE, 0x01L,
            Property.INITIALLY_DEFERRED, 0x02L,
            Property.GENERATED_NAME, 0x08L,
            Property.RELY, 0x20L,
            Property.PARTITIONS_TABLE, 0x200L);

    private final SchemaCatalog catalog;
    private final SchemaRows definitions;
    private final SchemaRows names;
    private final SchemaRows keyColumns;

    Constraints(SchemaCatalog catalog, Set<Long> tables) {
        this.catalog = catalog;
        definitions = catalog.select("CDEF$", "OBJ# CON# TYPE# ROBJ# RCON# REFACT ENABLED CONDITION DEFER", tables);
        catalog.read();
        Set<Long> ids = new HashSet<>(definitions.valuesOf("CON#"));
        names = catalog.select("CON$", "CON# NAME", Set.copyOf(ids));
        ids.addAll(definitions.valuesOf("RCON#"));
        keyColumns = catalog.select("CCOL$", "CON# POS# INTCOL#", ids);
        catalog.read();
    }

    /** The tables that foreign keys point to. */
    Set<Long> parents() {
        return definitions.valuesOf("ROBJ#");
    }

    /** The table that one is partitioned by reference to, if any. */
    Stream<Long> partitioningParent(long table) {
        return definitions.of(table).stream()
                .filter(row -> row.flags("DEFER", PROPERTIES).contains(Property.PARTITIONS_TABLE))
                .map(row -> row.number("ROBJ#"));
    }

    /** Takes the names of the indexes that need statements of their own, by their ids. */
    List<Constraint> of(long table, ColumnSchemas columns, Map<Long, Index> indexes) {
        ObjectName tableName = catalog.object(table).name();
        List<Constraint> constraints = new ArrayList<>();
        for (SchemaRow row : definitions.of(table, "CON#")) {
            long id = row.number("CON#");
            String what = "constraint "
                    + names.of(id).stream()
                            .map(name -> name.textOrNull("NAME"))
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse("number " + id);
            Constraint constraint = catalog.attempt(tableName, what, () -> define(table, row, columns, indexes));
            if (constraint != null) {
                constraints.add(constraint);
            }
        }
        // A primary key sets null$ too, so it counts only where the constraints do not account for it.
        Set<String> covered = constraints.stream()
                .filter(each -> each.kind() == Kind.NOT_NULL || each.kind() == Kind.PRIMARY_KEY)
                .flatMap(each -> each.columns().stream())
                .collect(Collectors.toSet());
        for (ColumnRow column : columns.selectable(table)) {
            if (column.notNull() && !covered.contains(columns.name(column))) {
                constraints.add(new Constraint(
                        "",
                        Kind.NOT_NULL,
                        Set.of(Property.GENERATED_NAME),
                        List.of(columns.name(column)),
                        null,
                        null,
                        null));
            }
        }
        return constraints;
    }

    private @Nullable Constraint define(long table, SchemaRow row, ColumnSchemas columns, Map<Long, Index> indexes) {
        Kind kind = KINDS.get(row.number("TYPE#"));
        if (OF_OBJECTS.contains(row.number("TYPE#"))) {
            throw new IllegalArgumentException("it is a rule of an object or REF column");
        }
        List<SchemaRow> key = keyColumns.of(row.number("CON#"), "POS#");
        if (kind == null
                || (kind == Kind.UNIQUE
                        && key.size() == 1
                        && columns.row(table, key.get(0).number("INTCOL#")).isIdOfOracle())) {
            return null;
        }
        String name = names.only(row.number("CON#")).text("NAME");
        Set<Property> properties = row.flags("DEFER", PROPERTIES);
        if (name.startsWith("BIN$")) {
            properties.add(Property.GENERATED_NAME);
        }
        if (row.isNull("ENABLED")) {
            properties.add(Property.DISABLED);
        }
        if (!row.has("DEFER", VALIDATED)) {
            properties.add(Property.NOT_VALIDATED);
        }
        Index index = kind == Kind.PRIMARY_KEY || kind == Kind.UNIQUE ? indexes.get(row.number("ENABLED")) : null;
        return new Constraint(
                name,
                kind,
                Set.copyOf(properties),
                kind == Kind.CHECK ? List.of() : columns.names(table, key),
                kind == Kind.CHECK ? row.text("CONDITION").strip() : null,
                kind == Kind.FOREIGN_KEY ? reference(row, columns) : null,
                index == null ? null : index.name());
    }

    private Constraint.Reference reference(SchemaRow row, ColumnSchemas columns) {
        long parent = row.number("ROBJ#");
        long action = row.number("REFACT");
        return new Constraint.Reference(
                catalog.object(parent).name(),
                columns.names(parent, keyColumns.of(row.number("RCON#"), "POS#")),
                action == 1
                        ? Constraint.OnDelete.CASCADE
                        : action == 2 ? Constraint.OnDelete.SET_NULL : Constraint.OnDelete.NO_ACTION);
    }
}
