package io.github.unrman.decoder.schema;

import io.github.unrman.model.OracleType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column that its table's users can name.
 *
 * @param stored null if it is refused, or is a virtual column, which Oracle computes and no backup holds
 * @param refusal why it cannot be exported
 */
public record ColumnDefinition(
        String name,
        OracleType type,
        boolean notNull,
        boolean invisible,
        @Nullable StoredColumn stored,
        @Nullable String refusal)
        implements Serializable {
    public boolean virtual() {
        return stored == null && refusal == null;
    }
}
