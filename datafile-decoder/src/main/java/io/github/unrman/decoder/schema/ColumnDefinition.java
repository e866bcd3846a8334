package io.github.unrman.decoder.schema;

import io.github.unrman.model.OracleType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column that a SELECT can name.
 *
 * @param stored null if it is refused, or is a virtual column, which Oracle computes and no backup holds
 * @param obstacle why it cannot be exported
 */
public record ColumnDefinition(
        String name,
        OracleType type,
        boolean notNull,
        boolean invisible,
        @Nullable StoredColumn stored,
        @Nullable Obstacle obstacle)
        implements Serializable {
    /** Its obstacle in words. */
    public @Nullable String refusal() {
        return Obstacle.problemOf(obstacle);
    }

    public boolean virtual() {
        return stored == null && obstacle == null;
    }
}
