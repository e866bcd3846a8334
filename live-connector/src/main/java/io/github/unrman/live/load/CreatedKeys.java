package io.github.unrman.live.load;

import io.github.unrman.model.schema.Constraint;
import io.github.unrman.model.schema.Index;
import io.github.unrman.model.schema.ObjectName;
import io.github.unrman.model.schema.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the tables that a load has created their keys and indexes. They get new names, as the originals may still exist. */
final class CreatedKeys {
    private final TargetSession session;
    private final List<String> notes;
    private final Map<TableLoad, TableSchema> tables;
    private final Map<ObjectName, TableLoad> bySource = new HashMap<>();

    /** In the names of indexes, which stay when a table that was loaded earlier is renamed. */
    private final String moment =
            Long.toString(System.currentTimeMillis(), Character.MAX_RADIX).toUpperCase(Locale.ROOT);

    CreatedKeys(TargetSession session, Map<TableLoad, TableSchema> tables, List<String> notes) {
        this.session = session;
        this.tables = tables;
        this.notes = notes;
        tables.forEach((table, schema) -> bySource.put(schema.name(), table));
    }

    /** Foreign keys are added only among many tables, since some rows of one may lack their parents. */
    void add(boolean foreignKeys) {
        Set<List<Object>> keys = new HashSet<>();
        tables.forEach((table, schema) -> {
            for (Constraint key : Stream.of(Constraint.Kind.PRIMARY_KEY, Constraint.Kind.UNIQUE)
                    .flatMap(kind -> schema.constraints(kind).stream())
                    .toList()) {
                String columns = key.enforced() ? columns(table, key.columns()) : null;
                if (columns == null) {
                    leaveOut("key " + key.name(), table);
                } else if (keys.add(List.of(table, columns))) {
                    session.change("ALTER TABLE " + table.holder + " ADD " + words(key.kind()) + " " + columns);
                }
            }
            for (int i = 0; i < schema.indexes().size(); i++) {
                index(table, schema.indexes().get(i), i + 1, keys);
            }
        });
        tables.forEach((table, schema) -> schema.constraints(Constraint.Kind.FOREIGN_KEY)
                .forEach(key -> {
                    String sql = foreignKeys && key.enforced() ? foreignKey(table, key, keys) : null;
                    if (sql == null) {
                        leaveOut("foreign key " + key.name(), table);
                    } else {
                        session.change(sql);
                    }
                }));
    }

    private void index(TableLoad table, Index index, int number, Set<List<Object>> keys) {
        String columns = index.keys().stream().anyMatch(Index.Key::expression)
                ? null
                : columns(table, index.keys().stream().map(Index.Key::text).toList());
        if (columns == null) {
            leaveOut("index " + index.name().name(), table);
        } else if (!keys.contains(List.of(table, columns))) {
            String name = session.dialect.hasTransactionalDdl()
                    ? ""
                    : new TargetName(table.name.schema(), "IX_" + table.name.digest() + "_" + moment + "_" + number)
                            + " ";
            session.change("CREATE " + (index.properties().contains(Index.Property.UNIQUE) ? "UNIQUE " : "") + "INDEX "
                    + name + "ON " + table.holder
                    + index.keys().stream()
                            .map(key -> TargetName.quoted(Objects.requireNonNull(table.columnOf(key.text()))
                                            .name())
                                    + (key.descending() ? " DESC" : ""))
                            .collect(Collectors.joining(", ", " (", ")")));
        }
    }

    private @Nullable String foreignKey(TableLoad child, Constraint key, Set<List<Object>> keys) {
        Constraint.Reference reference = Objects.requireNonNull(key.reference());
        TableLoad parent = bySource.get(reference.table());
        String own = columns(child, key.columns());
        String theirs = parent == null ? null : columns(parent, reference.columns());
        if (parent == null || own == null || theirs == null || !keys.contains(List.of(parent, theirs))) {
            return null;
        }
        for (int i = 0; i < key.columns().size(); i++) {
            // PostgreSQL has no index comparison of a numeric with a bigint key.
            if (isBigint(parent, reference.columns().get(i))
                    && !isBigint(child, key.columns().get(i))) {
                return null;
            }
        }
        return "ALTER TABLE " + child.holder + " ADD FOREIGN KEY " + own + " REFERENCES " + parent.holder + " " + theirs
                + (reference.onDelete() == Constraint.OnDelete.NO_ACTION
                        ? ""
                        : " ON DELETE " + words(reference.onDelete()));
    }

    private static boolean isBigint(TableLoad table, String column) {
        return Objects.requireNonNull(table.columnOf(column)).type().equals("bigint");
    }

    /** In brackets, or null unless all are loaded. */
    private static @Nullable String columns(TableLoad table, List<String> names) {
        List<String> spelt = new ArrayList<>();
        for (String name : names) {
            TargetColumn column = table.columnOf(name);
            if (column == null) {
                return null;
            }
            spelt.add(column.name());
        }
        return "(" + TargetName.list(spelt) + ")";
    }

    private static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    private void leaveOut(String what, TableLoad table) {
        notes.add("The " + what + " was not added to " + table.name + ".");
    }
}
