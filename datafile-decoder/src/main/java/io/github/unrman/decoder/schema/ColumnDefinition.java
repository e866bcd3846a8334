package io.github.unrman.decoder.schema;

import io.github.unrman.model.OracleType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column that a SELECT can name.
 *
 * @param virtual whether Oracle computes it, so that no backup holds it
 * @param stored null if it is virtual, refused, or in a running database
 * @param obstacle why it cannot be exported
 */
public record ColumnDefinition(
        String name,
        OracleType type,
        boolean notNull,
        boolean invisible,
        boolean virtual,
        @Nullable StoredColumn stored,
        @Nullable Obstacle obstacle)
        implements Serializable {
    /** Its obstacle in words. */
    public @Nullable String refusal() {
        return Obstacle.problemOf(obstacle);
    }

    public ColumnDefinition withType(OracleType other) {
        return new ColumnDefinition(name, other, notNull, invisible, virtual, stored, obstacle);
    }
}
