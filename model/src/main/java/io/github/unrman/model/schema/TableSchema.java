package io.github.unrman.model.schema;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table's definition. Tablespaces and other storage clauses are not part of it.
 *
 * @param columns in the order of {@code SELECT *}, and then the invisible ones
 * @param indexes without those that a key makes by itself, and those of LOBs
 * @param overflowAfter the last column that an index-organized table with an overflow segment keeps in its index
 * @param rowType the type of an object table's rows
 * @param nestedAttributes the storage table of each nested table that is an attribute of a column, by the names that lead to it
 */
public record TableSchema(
        ObjectName name,
        Set<Property> properties,
        List<ColumnSchema> columns,
        List<Constraint> constraints,
        List<Index> indexes,
        @Nullable Partitioning partitioning,
        @Nullable String overflowAfter,
        @Nullable String comment,
        @Nullable ObjectName rowType,
        Map<List<String>, String> nestedAttributes)
        implements SchemaObject {

    /** The yes-or-no clauses of CREATE TABLE. */
    public enum Property {
        INDEX_ORGANIZED,
        OVERFLOW,
        TEMPORARY,
        PRESERVE_ROWS,
        ROW_DEPENDENCIES,
        ROW_MOVEMENT,
        ROW_ARCHIVAL
    }

    /** It identifies rows only if it is {@link Constraint#enforced}. */
    public @Nullable Constraint primaryKey() {
        return constraints(Constraint.Kind.PRIMARY_KEY).stream().findFirst().orElse(null);
    }

    /** The columns of its primary key, or none if it has none that Oracle enforces. */
    public List<String> identifyingColumns() {
        Constraint key = primaryKey();
        return key != null && key.enforced() ? key.columns() : List.of();
    }

    /** By column name. */
    public Map<String, String> columnComments() {
        Map<String, String> comments = new LinkedHashMap<>();
        columns.forEach(column -> comments.compute(column.name(), (key, none) -> column.comment()));
        return comments;
    }

    public List<Constraint> constraints(Constraint.Kind kind) {
        return constraints.stream()
                .filter(constraint -> constraint.kind() == kind)
                .toList();
    }
}
