package io.github.unrman.decoder.ddl;

import static io.github.unrman.decoder.ddl.SqlText.expression;
import static io.github.unrman.decoder.ddl.SqlText.name;
import static io.github.unrman.decoder.ddl.SqlText.names;

import io.github.unrman.model.schema.ColumnSchema;
import io.github.unrman.model.schema.Constraint;
import io.github.unrman.model.schema.Constraint.Kind;
import io.github.unrman.model.schema.Index;
import io.github.unrman.model.schema.ObjectName;
import io.github.unrman.model.schema.Partitioning;
import io.github.unrman.model.schema.Sequence;
import io.github.unrman.model.schema.TableSchema;
import io.github.unrman.model.schema.TableSchema.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements that make a table in Oracle, in the order of these methods, each with no terminator. */
public record TableDdl(TableSchema table) {
    /** With NOT NULL, and the keys without which its organization or partitioning cannot be declared. */
    public String create() {
        StringJoiner items = new StringJoiner(",\n  ", " (\n  ", "\n)");
        ObjectName rowType = table.rowType();
        items.setEmptyValue("");
        for (ColumnSchema column : table.columns()) {
            // The type declares the attributes of an object table, which are listed only for their clauses.
            if (rowType == null || !clauses(column).isEmpty()) {
                items.add(name(column.name()) + when(rowType == null, type(column)) + clauses(column));
            }
        }
        table.constraints().stream().filter(this::isInline).forEach(key -> items.add(constraint(key)));
        String overflowAfter = table.overflowAfter();
        Partitioning partitioning = table.partitioning();
        return "CREATE " + when(has(Property.TEMPORARY), "GLOBAL TEMPORARY ") + "TABLE " + name(table.name())
                + (rowType == null ? "" : " OF " + name(rowType)) + items
                + when(
                        has(Property.TEMPORARY),
                        " ON COMMIT " + (has(Property.PRESERVE_ROWS) ? "PRESERVE" : "DELETE") + " ROWS")
                + when(has(Property.INDEX_ORGANIZED), " ORGANIZATION INDEX")
                + (overflowAfter == null ? "" : " INCLUDING " + name(overflowAfter))
                + when(has(Property.OVERFLOW), " OVERFLOW")
                + table.columns().stream()
                        .map(column -> nestedStorage(List.of(column.name()), column.nestedTable()))
                        .collect(Collectors.joining())
                + table.nestedAttributes().entrySet().stream()
                        .map(each -> nestedStorage(each.getKey(), each.getValue()))
                        .collect(Collectors.joining())
                + (partitioning == null ? "" : "\n" + PartitionDdl.of(partitioning, partitioningKey()))
                + when(has(Property.ROW_DEPENDENCIES), " ROWDEPENDENCIES")
                + when(has(Property.ROW_MOVEMENT), " ENABLE ROW MOVEMENT")
                + when(has(Property.ROW_ARCHIVAL), " ROW ARCHIVAL");
    }

    /** The primary and unique keys, each after its index, and the checks. */
    public List<String> keysAndChecks() {
        List<String> statements = new ArrayList<>();
        table.indexes().stream().filter(this::enforcesKey).forEach(index -> statements.add(index(index)));
        Stream.of(Kind.PRIMARY_KEY, Kind.UNIQUE, Kind.CHECK).forEach(kind -> statements.addAll(added(kind)));
        return statements;
    }

    /** Those that no key needs. */
    public List<String> indexes() {
        return table.indexes().stream()
                .filter(index -> !enforcesKey(index))
                .map(this::index)
                .toList();
    }

    public List<String> foreignKeys() {
        return added(Kind.FOREIGN_KEY);
    }

    public List<String> comments() {
        return comments(table.name(), table.comment(), table.columnComments());
    }

    static List<String> comments(ObjectName object, @Nullable String own, Map<String, String> columns) {
        List<String> statements = new ArrayList<>();
        if (own != null) {
            statements.add("COMMENT ON TABLE " + name(object) + " IS " + SqlText.string(own));
        }
        columns.forEach((column, text) -> statements.add(
                "COMMENT ON COLUMN " + name(object) + "." + name(column) + " IS " + SqlText.string(text)));
        return statements;
    }

    /** A sequence that has run out starts at its last value, as Oracle takes no other. */
    static String options(Sequence sequence) {
        return "START WITH " + sequence.next().min(sequence.maximum()).max(sequence.minimum())
                + " INCREMENT BY " + sequence.increment() + " MINVALUE " + sequence.minimum() + " MAXVALUE "
                + sequence.maximum()
                + (sequence.cache().signum() == 0 ? " NOCACHE" : " CACHE " + sequence.cache())
                + sequence.properties().stream()
                        .sorted()
                        .map(word -> " " + word)
                        .collect(Collectors.joining());
    }

    static String when(boolean condition, String text) {
        return condition ? text : "";
    }

    private static String type(ColumnSchema column) {
        ObjectName objectType = column.objectType();
        return " " + when(column.is(ColumnSchema.Property.REF), "REF ")
                + (objectType == null ? column.type() : name(objectType));
    }

    private String clauses(ColumnSchema column) {
        return when(column.is(ColumnSchema.Property.INVISIBLE), " INVISIBLE")
                + value(column)
                + when(column.is(ColumnSchema.Property.ENCRYPTED), " ENCRYPT")
                + when(column.is(ColumnSchema.Property.NO_SALT), " NO SALT")
                + table.constraints(Kind.NOT_NULL).stream()
                        .filter(rule -> rule.columns().equals(List.of(column.name())))
                        .limit(1)
                        .map(rule -> " " + constraint(rule))
                        .collect(Collectors.joining());
    }

    private static String value(ColumnSchema column) {
        String onNull = when(column.is(ColumnSchema.Property.ON_NULL), " ON NULL");
        Sequence identity = column.identity();
        String text = column.expression();
        if (identity != null) {
            return " GENERATED " + (column.is(ColumnSchema.Property.ALWAYS) ? "ALWAYS" : "BY DEFAULT" + onNull)
                    + " AS IDENTITY (" + options(identity) + ")";
        } else if (text == null) {
            return "";
        }
        return column.is(ColumnSchema.Property.VIRTUAL)
                ? " GENERATED ALWAYS AS (" + expression(text) + ")"
                : " DEFAULT" + onNull + " " + expression(text);
    }

    private static String nestedStorage(List<String> path, @Nullable String storage) {
        return storage == null
                ? ""
                : "\nNESTED TABLE " + path.stream().map(SqlText::name).collect(Collectors.joining(".")) + " STORE AS "
                        + name(storage);
    }

    private List<String> added(Kind kind) {
        return table.constraints(kind).stream()
                .filter(constraint -> !isInline(constraint))
                .map(constraint -> "ALTER TABLE " + name(table.name()) + " ADD " + constraint(constraint))
                .toList();
    }

    private boolean isInline(Constraint constraint) {
        return constraint.is(Constraint.Property.PARTITIONS_TABLE)
                || (constraint.kind() == Kind.PRIMARY_KEY && has(Property.INDEX_ORGANIZED));
    }

    private String partitioningKey() {
        return table.constraints().stream()
                .filter(key -> key.is(Constraint.Property.PARTITIONS_TABLE))
                .map(Constraint::name)
                .findFirst()
                .orElse("");
    }

    private static String constraint(Constraint constraint) {
        boolean named = !constraint.is(Constraint.Property.GENERATED_NAME)
                || constraint.is(Constraint.Property.PARTITIONS_TABLE);
        boolean disabled = constraint.is(Constraint.Property.DISABLED);
        ObjectName index = constraint.index();
        return when(named, "CONSTRAINT " + name(constraint.name()) + " ")
                + rule(constraint)
                + when(constraint.is(Constraint.Property.DEFERRABLE), " DEFERRABLE")
                + when(constraint.is(Constraint.Property.INITIALLY_DEFERRED), " INITIALLY DEFERRED")
                + when(constraint.is(Constraint.Property.RELY), " RELY")
                + (index == null ? "" : " USING INDEX " + name(index))
                + (constraint.is(Constraint.Property.NOT_VALIDATED)
                        ? (disabled ? " DISABLE" : " ENABLE NOVALIDATE")
                        : when(disabled, " DISABLE VALIDATE"));
    }

    private static String rule(Constraint constraint) {
        Constraint.Reference parent = constraint.reference();
        String condition = constraint.condition();
        return words(constraint.kind())
                + (condition != null
                        ? " (" + expression(condition) + ")"
                        : when(constraint.kind() != Kind.NOT_NULL, " " + names(constraint.columns())))
                + (parent == null
                        ? ""
                        : " REFERENCES " + name(parent.table()) + " " + names(parent.columns())
                                + when(
                                        parent.onDelete() != Constraint.OnDelete.NO_ACTION,
                                        " ON DELETE " + words(parent.onDelete())));
    }

    private boolean enforcesKey(Index index) {
        return table.constraints().stream().anyMatch(constraint -> index.name().equals(constraint.index()));
    }

    private String index(Index index) {
        Set<Index.Property> properties = index.properties();
        Partitioning partitioning = index.partitioning();
        return "CREATE" + keywords(properties, Index.Property.UNIQUE, Index.Property.BITMAP) + " INDEX "
                + name(index.name()) + " ON " + name(table.name())
                + index.keys().stream()
                        .map(key -> (key.expression() ? expression(key.text()) : name(key.text()))
                                + when(key.descending(), " DESC"))
                        .collect(Collectors.joining(", ", " (", ")"))
                + when(index.prefixColumns() > 0, " COMPRESS " + index.prefixColumns())
                + keywords(properties, Index.Property.REVERSE, Index.Property.INVISIBLE, Index.Property.LOCAL)
                + (partitioning == null ? "" : "\nGLOBAL " + PartitionDdl.of(partitioning, ""))
                + keywords(properties, Index.Property.UNUSABLE);
    }

    private static String keywords(Set<Index.Property> present, Index.Property... wanted) {
        return Stream.of(wanted)
                .filter(present::contains)
                .map(word -> " " + word)
                .collect(Collectors.joining());
    }

    private static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    private boolean has(Property property) {
        return table.properties().contains(property);
    }
}
