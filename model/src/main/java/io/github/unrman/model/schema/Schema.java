package io.github.unrman.model.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some objects of one container.
 *
 * @param objects each after those that it depends on. Foreign keys do not count, as they may form cycles
 * @param omissions what the dictionary lacks, and what it holds that these records cannot say
 */
public record Schema(List<SchemaObject> objects, List<Grant> grants, List<Omission> omissions) {
    /** A privilege on an object, or on one of its columns. */
    public record Grant(
            ObjectName object, String privilege, @Nullable String column, String grantee, boolean grantable) {}

    /** Something left out of an object, or with null of the whole schema. */
    public record Omission(@Nullable ObjectName object, String what) {}

    public List<TableSchema> tables() {
        return objects.stream()
                .filter(TableSchema.class::isInstance)
                .map(TableSchema.class::cast)
                .toList();
    }
}
