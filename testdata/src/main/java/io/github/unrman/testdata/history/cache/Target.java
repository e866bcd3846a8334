package io.github.unrman.testdata.history.cache;

import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.RowChange;
import java.util.List;
import java.util.function.Consumer;

/** A block as change vectors name it. */
public record Target(Block block, int blockClass, int dataObjectId) {
    public static final int DATA = 1;
    public static final int SEGMENT_HEADER = 4;
    public static final int LEVEL_1 = 8;
    public static final int LEVEL_2 = 9;
    public static final int SPACE_BITMAP = 12;
    public static final int SPACE_HEADER = 13;
    public static final int NO_OBJECT = -1;

    public static Target undoHeader(Block block, int segment) {
        return new Target(block, 15 + 2 * segment, NO_OBJECT);
    }

    public static Target undoBlock(Block block, int segment) {
        return new Target(block, 16 + 2 * segment, NO_OBJECT);
    }

    public Vector change(int layer, int code, Consumer<Bytes> effect, byte[]... fields) {
        return new Vector(layer, code, blockClass, block, dataObjectId, 0, List.of(fields), effect);
    }

    public Vector change(RowChange row) {
        return new Vector(11, row.operation(), blockClass, block, dataObjectId, 0, row.fields(), row::apply);
    }
}
