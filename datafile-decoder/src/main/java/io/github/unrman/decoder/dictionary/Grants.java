package io.github.unrman.decoder.dictionary;

import io.github.unrman.model.schema.Schema.Grant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads objauth$. The numbers of privileges and options are those of Oracle's dsec.bsq. */
final class Grants {
    private static final Map<Long, String> PRIVILEGES = Map.ofEntries(
            Map.entry(0L, "ALTER"),
            Map.entry(3L, "DELETE"),
            Map.entry(5L, "INDEX"),
            Map.entry(6L, "INSERT"),
            Map.entry(9L, "SELECT"),
            Map.entry(10L, "UPDATE"),
            Map.entry(11L, "REFERENCES"),
            Map.entry(12L, "EXECUTE"),
            Map.entry(17L, "READ"),
            Map.entry(18L, "WRITE"),
            Map.entry(22L, "UNDER"),
            Map.entry(23L, "ON COMMIT REFRESH"),
            Map.entry(24L, "QUERY REWRITE"),
            Map.entry(26L, "DEBUG"),
            Map.entry(27L, "FLASHBACK"),
            Map.entry(28L, "MERGE VIEW"));
    private static final long GRANTABLE = 0x01;
    private static final long ONLY_COMMON = 0x04;

    private final SchemaCatalog catalog;
    private final SchemaRows rows;

    Grants(SchemaCatalog catalog, Set<Long> objects) {
        this.catalog = catalog;
        rows = catalog.select("OBJAUTH$", "OBJ# GRANTEE# PRIVILEGE# SEQUENCE# OPTION$ COL#", objects);
        catalog.read();
    }

    List<Grant> on(SchemaCatalog.Entry object, ColumnSchemas columns) {
        return rows.of(object.id(), "SEQUENCE#").stream()
                .flatMap(row ->
                        Stream.ofNullable(catalog.attempt(object.name(), "a grant", () -> grant(object, row, columns))))
                .distinct()
                .toList();
    }

    private @Nullable Grant grant(SchemaCatalog.Entry object, SchemaRow row, ColumnSchemas columns) {
        if (row.has("OPTION$", ONLY_COMMON)) {
            return null;
        }
        long privilege = row.number("PRIVILEGE#");
        ColumnRow column = columns.selectable(object.id()).stream()
                .filter(each -> each.number() == row.number("COL#"))
                .findFirst()
                .orElse(null);
        return new Grant(
                object.name(),
                SchemaCatalog.found(PRIVILEGES.get(privilege), "a name for privilege " + privilege),
                row.isNull("COL#") ? null : columns.name(SchemaCatalog.found(column, "its column")),
                catalog.dictionary.userName(row.number("GRANTEE#")),
                row.has("OPTION$", GRANTABLE));
    }
}
