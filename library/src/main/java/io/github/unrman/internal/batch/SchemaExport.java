package io.github.unrman.internal.batch;

import io.github.unrman.decoder.ddl.SchemaScript;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.snapshot.Snapshot;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.schema.Constraint;
import io.github.unrman.model.schema.Constraint.Kind;
import io.github.unrman.model.schema.Schema;
import io.github.unrman.model.schema.TableSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The definitions of the objects that a batch, or a choice of owners, takes. */
public final class SchemaExport {
    /** A table as the manifest has it. These records are a documented format. */
    public record TableEntry(
            String table,
            @Nullable String comment,
            Map<String, String> columnComments,
            @Nullable KeyEntry primaryKey,
            List<KeyEntry> uniqueKeys,
            List<ForeignKeyEntry> foreignKeys) {}

    /** A primary or unique key. */
    public record KeyEntry(String name, List<String> columns, boolean enforced) {}

    /** A relationship. */
    public record ForeignKeyEntry(
            String name,
            List<String> columns,
            String parent,
            List<String> parentColumns,
            Constraint.OnDelete onDelete,
            boolean enforced) {}

    private final Map<String, Schema> schemas = new LinkedHashMap<>();

    /** The definitions of some owners or, if none is given, of all but Oracle's own. */
    public static SchemaExport ofOwners(Snapshot snapshot, List<String> owners) {
        TableChoice choice = new TableChoice(Options.NONE.with(Option.SCHEMAS, owners));
        SchemaExport export = new SchemaExport();
        choice.containers(snapshot.tables()).forEach(container -> export.add(container, choice));
        choice.requireAllMatched();
        return export;
    }

    /** For a batch, whose rows must not be lost to their definitions: a refusal becomes an omission. */
    void addOrOmit(Container container, TableChoice choice) {
        try {
            add(container, choice);
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            schemas.put(
                    container.name(),
                    new Schema(List.of(), List.of(), List.of(new Schema.Omission(null, "everything: " + e.problem()))));
        }
    }

    private void add(Container container, TableChoice choice) {
        String name = container.name();
        Schema schema = container.schema(
                container.names().stream()
                        .filter(table -> choice.takes(name, table))
                        .toList(),
                object -> choice.takesWholeSchemas() && choice.takes(name, object));
        if (!schema.objects().isEmpty() || !schema.omissions().isEmpty()) {
            schemas.put(name, schema);
        }
    }

    /** By container. */
    public Map<String, Schema> schemas() {
        return Collections.unmodifiableMap(schemas);
    }

    public int omissions() {
        return schemas.values().stream()
                .mapToInt(schema -> schema.omissions().size())
                .sum();
    }

    /** One container's script runs in any database. Those of several are kept apart. */
    public String script() {
        StringJoiner script = new StringJoiner("\n\n");
        schemas.forEach((container, schema) -> {
            if (schemas.size() > 1) {
                script.add(SchemaScript.enter(container));
            }
            script.add(SchemaScript.of(schema));
        });
        return script.toString();
    }

    List<TableEntry> tables() {
        List<TableEntry> tables = new ArrayList<>();
        schemas.forEach((container, schema) -> schema.tables().forEach(table -> tables.add(entry(container, table))));
        tables.sort(Comparator.comparing(TableEntry::table));
        return tables;
    }

    private static TableEntry entry(String container, TableSchema table) {
        Constraint primaryKey = table.primaryKey();
        return new TableEntry(
                Names.dotted(container, table.name().owner(), table.name().name()),
                table.comment(),
                table.columnComments(),
                primaryKey == null ? null : key(primaryKey),
                table.constraints(Kind.UNIQUE).stream().map(SchemaExport::key).toList(),
                table.constraints(Kind.FOREIGN_KEY).stream()
                        .map(key -> foreignKey(container, key))
                        .toList());
    }

    private static KeyEntry key(Constraint key) {
        return new KeyEntry(key.name(), key.columns(), key.enforced());
    }

    private static ForeignKeyEntry foreignKey(String container, Constraint key) {
        Constraint.Reference parent = Objects.requireNonNull(key.reference());
        return new ForeignKeyEntry(
                key.name(),
                key.columns(),
                Names.dotted(container, parent.table().owner(), parent.table().name()),
                parent.columns(),
                parent.onDelete(),
                key.enforced());
    }
}
