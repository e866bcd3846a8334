package io.github.unrman.testdata.history.cache;

import io.github.unrman.testdata.history.change.Bytes;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A change vector: one change to one block, as the log has it and as it acts on the block's bytes. The effect is
 * run again for every copy of the block, so it may use nothing that changes later.
 *
 * @param block null for a marker, which changes none
 * @param newType the block type that it formats, or 0
 */
public record Vector(
        int layer,
        int code,
        int blockClass,
        @Nullable Block block,
        int dataObjectId,
        int newType,
        List<byte[]> fields,
        Consumer<Bytes> effect) {

    public static Vector marker(int layer, int code, byte[]... fields) {
        return new Vector(layer, code, 0, null, 0, 0, List.of(fields), bytes -> {});
    }

    public Vector formatting(int blockType) {
        return new Vector(layer, code, blockClass, block, dataObjectId, blockType, fields, effect);
    }
}
