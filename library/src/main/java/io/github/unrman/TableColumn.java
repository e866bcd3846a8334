package io.github.unrman;

import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.TypeMapping;
import org.jspecify.annotations.Nullable;

/**
 * A column as the table declares it.
 *
 * @param type what it is exported as by default, or null if it cannot be exported
 * @param virtual whether it is computed, and so in no backup
 * @param refusal why its values cannot be read, if so
 */
public record TableColumn(
        String name,
        OracleType oracleType,
        @Nullable ColumnType type,
        boolean notNull,
        boolean invisible,
        boolean virtual,
        @Nullable String refusal) {

    static TableColumn of(ColumnDefinition column) {
        ColumnType type = column.virtual() || column.refusal() != null ? null : TypeMapping.of(column.type(), null);
        return new TableColumn(
                column.name(),
                column.type(),
                type,
                column.notNull(),
                column.invisible(),
                column.virtual(),
                column.refusal());
    }
}
