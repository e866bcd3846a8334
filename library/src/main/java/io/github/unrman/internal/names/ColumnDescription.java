package io.github.unrman.internal.names;

import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.model.OracleType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column as its table declares it, in a backup or in a running database. */
public record ColumnDescription(
        String name,
        OracleType oracleType,
        boolean notNull,
        boolean invisible,
        boolean virtual,
        @Nullable Obstacle obstacle) {
    public @Nullable String refusal() {
        return obstacle == null ? null : obstacle.problem();
    }

    public static List<ColumnDescription> of(TableDefinition table) {
        return table.columns().stream()
                .map(column -> new ColumnDescription(
                        column.name(),
                        column.type(),
                        column.notNull(),
                        column.invisible(),
                        column.virtual(),
                        column.obstacle()))
                .toList();
    }
}
