package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What coltype$, attrcol$ and ntab$ say of the object and collection columns of some tables. */
final class ObjectCatalog {
    private static final Pattern STEP = Pattern.compile("\\G(?:^|\\.)\"([^\"]+)\"");

    /** A row of coltype$. */
    record TypedColumn(TypeCatalog.Id type, long flags) {}

    final TypeCatalog types;
    private final DataDictionary dictionary;
    private final int depth;
    // By table and intcol#.
    private final Map<List<Long>, TypedColumn> typed = new HashMap<>();
    private final Map<List<Long>, String> paths = new HashMap<>();
    private final Map<List<Long>, Long> storageTables = new HashMap<>();
    private final Map<List<Long>, TableDefinition> defined = new HashMap<>();
    private final Map<List<Long>, Obstacle> refused = new HashMap<>();
    private final Set<Long> tables;
    private @Nullable Obstacle unreadable;
    private boolean loaded;
    private @Nullable TableDefiner storage;

    /** Nothing is read until it is asked for. */
    ObjectCatalog(DataDictionary dictionary, Set<Long> tables, @Nullable ObjectCatalog outer) {
        this.dictionary = dictionary;
        this.tables = tables;
        types = outer == null ? new TypeCatalog(dictionary) : outer.types;
        depth = outer == null ? 0 : outer.depth + 1;
    }

    /** The names in a path such as {@code "A"."B"}, or none if it is anything else. */
    static List<String> steps(String path) {
        List<String> steps =
                STEP.matcher(path).results().map(step -> step.group(1)).toList();
        if (!path.equals('"' + String.join("\".\"", steps) + '"')) {
            return List.of();
        }
        return steps.get(0).equals(ColumnRow.ROW_OBJECT) ? steps.subList(1, steps.size()) : steps;
    }

    @Nullable
    TypedColumn typed(long table, ColumnRow column) {
        load();
        return typed.get(key(table, column));
    }

    List<String> path(long table, ColumnRow column) {
        load();
        return steps(paths.getOrDefault(key(table, column), ""));
    }

    /** The storage table of a nested table, with two columns: the set id and the element. */
    TableDefinition elements(long table, ColumnRow column, TypeCatalog.@Nullable Id element) {
        load();
        // Each level asks more than once, so without this the work would double with each.
        List<Long> key = key(table, column);
        Obstacle.requireNone(refused.get(key));
        try {
            return defined.computeIfAbsent(key, same -> define(key, element));
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            refused.put(key, Obstacle.of(e));
            throw e;
        }
    }

    private TableDefinition define(List<Long> column, TypeCatalog.@Nullable Id element) {
        TypeCatalog.requireDepth(depth + 1);
        ObjectRow object = dictionary.objects.get(storageTables.get(column));
        if (object == null) {
            throw Refusal.of(Reason.DAMAGED, "the dictionary lacks the storage table of its elements");
        }
        if (storage == null) {
            List<TableName> names = storageTables.values().stream()
                    .map(dictionary.objects::get)
                    .filter(Objects::nonNull)
                    .map(dictionary::nameOf)
                    .toList();
            storage = new TableDefiner(dictionary, names, true, this);
        }
        return storage.elements(dictionary.nameOf(object), element);
    }

    private static List<Long> key(long table, ColumnRow column) {
        return List.of(table, (long) column.internalNumber());
    }

    private void load() {
        if (!loaded) {
            loaded = true;
            try {
                dictionary.reader.read(
                        query(
                                "COLTYPE$",
                                "TOID VERSION# FLAGS",
                                typed,
                                row -> new TypedColumn(
                                        TypeCatalog.Id.read(row, "TOID", "VERSION#"), row.flags("FLAGS"))),
                        query("ATTRCOL$", "NAME", paths, row -> dictionary.text(row.rawText("NAME"))),
                        query("NTAB$", "NTAB#", storageTables, row -> row.number("NTAB#")));
            } catch (Refusal e) {
                e.throwUnless(Refusal.Kind.INPUT);
                unreadable = Obstacle.of(e);
            }
        }
        Obstacle.requireNone(unreadable);
    }

    private <T> DictionaryQuery query(
            String table, String columns, Map<List<Long>, T> into, Function<DictionaryRow, T> value) {
        return new DictionaryQuery(dictionary.table(table), "OBJ# INTCOL# " + columns, row -> {
            if (tables.contains(row.number("OBJ#"))) {
                into.put(List.of(row.number("OBJ#"), row.number("INTCOL#")), value.apply(row));
            }
        });
    }
}
