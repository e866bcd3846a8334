package io.github.unrman.decoder.dictionary;

import io.github.unrman.model.OracleType;
import io.github.unrman.model.schema.ColumnSchema;
import io.github.unrman.model.schema.ColumnSchema.Property;
import io.github.unrman.model.schema.ObjectName;
import io.github.unrman.model.schema.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns and comments of some tables and views. Flags are those of Oracle's dcore.bsq. */
final class ColumnSchemas {

    private static final long ALWAYS = 1L << 37;
    private static final long IDENTITY = ALWAYS | 1L << 38;
    private static final int REF_TYPE = 111;
    private static final String XMLTYPE_OID = "\0".repeat(13) + "\2\1\0";
    private static final Map<Property, Long> PROPERTIES = Map.of(
            Property.INVISIBLE,
            ColumnRow.HIDDEN,
            Property.VIRTUAL,
            ColumnRow.COMPUTED,
            Property.ON_NULL,
            1L << 36,
            Property.ALWAYS,
            ALWAYS,
            Property.ENCRYPTED,
            ColumnRow.ENCRYPTED,
            Property.NO_SALT,
            0x20000000L);

    private static final List<String> BEYOND_ROW = List.of("DEFAULT$", "PROPERTY", "TYPE#");

    private record Column(ColumnRow row, SchemaRow more) {}

    private final SchemaCatalog catalog;
    private final Map<Long, List<Column>> columns = new HashMap<>();
    private final SchemaRows types;
    private final SchemaRows comments;
    private final SchemaRows nestedTables;
    private final SchemaRows paths;
    private final SchemaRows identities;
    private final SchemaRows sequences;

    ColumnSchemas(SchemaCatalog catalog, Set<Long> objects) {
        this.catalog = catalog;
        DataDictionary dictionary = catalog.dictionary;
        // Only col$'s own rows tell where it keeps default$ after an upgrade.
        dictionary.reader.read(new DictionaryQuery(dictionary.table("COL$"), ColumnRow.COLUMNS + " DEFAULT$", row -> {
            if (objects.contains(row.number("OBJ#"))) {
                Column column = new Column(ColumnRow.read(row), new SchemaRow(dictionary, row, BEYOND_ROW));
                columns.computeIfAbsent(row.number("OBJ#"), id -> new ArrayList<>())
                        .add(column);
            }
        }));
        Set<Long> withTypes = having(row -> row.type().kind() == OracleType.Kind.OBJECT);
        types = catalog.select("COLTYPE$", "OBJ# INTCOL# TOID", withTypes);
        nestedTables = catalog.select("NTAB$", "OBJ# INTCOL# NTAB#", withTypes);
        identities = catalog.select("IDNSEQ$", "OBJ# INTCOL# SEQOBJ#", having(row -> row.has(IDENTITY)));
        comments = catalog.select("COM$", "OBJ# COL# COMMENT$", objects);
        catalog.read();
        sequences = Sequences.select(catalog, identities.valuesOf("SEQOBJ#"));
        paths = catalog.select(
                "ATTRCOL$",
                "OBJ# INTCOL# NAME",
                having(row -> row.has(ColumnRow.ATTRIBUTE) && !row.isSelectable() && row.position() < 0));
        catalog.read();
    }

    /** The columns that users see, in their order. */
    List<ColumnRow> selectable(long object) {
        return rows(object).stream()
                .filter(ColumnRow::isSelectable)
                .sorted(ColumnRow.DECLARED_ORDER)
                .toList();
    }

    List<ColumnRow> rows(long object) {
        return columns.getOrDefault(object, List.of()).stream().map(Column::row).toList();
    }

    ColumnRow row(long object, long internalNumber) {
        return column(object, internalNumber).row();
    }

    String name(ColumnRow column) {
        return catalog.dictionary.text(column.name());
    }

    /** The names of the columns that some rows give by their INTCOL#. */
    List<String> names(long table, List<SchemaRow> rows) {
        if (rows.isEmpty()) {
            throw new IllegalArgumentException("the dictionary lacks its columns");
        }
        return rows.stream()
                .map(each -> row(table, each.number("INTCOL#")))
                .map(column -> name(
                        SchemaCatalog.found(column.isSelectable() ? column : null, "a name for a hidden column of it")))
                .toList();
    }

    /** Oracle keeps the text as it was typed, with the blanks that followed it, and a removed default as NULL. */
    @Nullable
    String expression(long object, long internalNumber) {
        String text = column(object, internalNumber).more().textOrNull("DEFAULT$");
        return text == null || text.isBlank() || text.strip().equalsIgnoreCase("NULL") ? null : text.strip();
    }

    /** With 0, the comment on the object itself. */
    @Nullable
    String comment(long object, int internalNumber) {
        return comments.of(object).stream()
                .filter(row -> row.number("COL#") == internalNumber && !row.isNull("COMMENT$"))
                .map(row -> row.text("COMMENT$"))
                .findFirst()
                .orElse(null);
    }

    ColumnSchema define(long table, ColumnRow row) {
        int number = row.internalNumber();
        SchemaRow more = column(table, number).more();
        Set<Property> properties = more.flags("PROPERTY", PROPERTIES);
        if (more.number("TYPE#") == REF_TYPE) {
            properties.add(Property.REF);
        }
        String expression = row.has(IDENTITY) ? null : expression(table, number);
        if (properties.contains(Property.VIRTUAL)) {
            expression = SchemaCatalog.found(expression, "its expression");
        }
        String oid = row.type().kind() != OracleType.Kind.OBJECT
                ? null
                : SchemaCatalog.found(about(types, table, number), "its type").raw("TOID");
        boolean xml = XMLTYPE_OID.equals(oid);
        SchemaRow nested = about(nestedTables, table, number);
        return new ColumnSchema(
                name(row),
                xml ? OracleType.of(OracleType.Kind.XMLTYPE) : row.type(),
                Set.copyOf(properties),
                xml || oid == null ? null : catalog.type(oid),
                nested == null
                        ? null
                        : catalog.object(nested.number("NTAB#")).name().name(),
                expression,
                row.has(IDENTITY) ? identity(table, row) : null,
                comment(table, number));
    }

    ObjectName rowType(long table) {
        SchemaRow type = rows(table).stream()
                .filter(row -> row.name().equals(ColumnRow.ROW_OBJECT))
                .findFirst()
                .map(row -> about(types, table, row.internalNumber()))
                .orElse(null);
        return catalog.type(SchemaCatalog.found(type, "the type of its rows").raw("TOID"));
    }

    Map<List<String>, String> nestedAttributes(long table) {
        Map<List<String>, String> storage = new LinkedHashMap<>();
        for (SchemaRow nested : nestedTables.of(table, "INTCOL#")) {
            ColumnRow column = row(table, nested.number("INTCOL#"));
            if (!column.isSelectable()) {
                SchemaRow path =
                        SchemaCatalog.found(about(paths, table, column.internalNumber()), "the name of a nested table");
                storage.put(
                        ObjectCatalog.steps(path.text("NAME")),
                        catalog.object(nested.number("NTAB#")).name().name());
            }
        }
        return storage;
    }

    private @Nullable Sequence identity(long table, ColumnRow row) {
        return catalog.attempt(catalog.object(table).name(), "the identity of column " + name(row), () -> {
            long id = SchemaCatalog.found(about(identities, table, row.internalNumber()), "its sequence")
                    .number("SEQOBJ#");
            return Sequences.define(catalog.object(id).name(), sequences.only(id));
        });
    }

    private static @Nullable SchemaRow about(SchemaRows rows, long table, int internalNumber) {
        return rows.of(table).stream()
                .filter(row -> row.number("INTCOL#") == internalNumber)
                .findFirst()
                .orElse(null);
    }

    private Column column(long object, long internalNumber) {
        return columns.getOrDefault(object, List.of()).stream()
                .filter(column -> column.row().internalNumber() == internalNumber)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the dictionary lacks column " + internalNumber));
    }

    private Set<Long> having(Predicate<ColumnRow> column) {
        return columns.keySet().stream()
                .filter(id -> rows(id).stream().anyMatch(column))
                .collect(Collectors.toSet());
    }
}
