package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.space.HighWaterMark;
import io.github.unrman.block.undo.Operation;
import org.jspecify.annotations.Nullable;

/**
 * A change that moves a segment's high mark. 13.28 is seen in an archived log of Oracle 23ai; the meaning of 13.7 is
 * recalled.
 *
 * @param mark null in a segment with free lists, where its layout is not known
 * @param bitmap the address of the first-level bitmap that covers the mark, or 0
 */
public record MarkMove(@Nullable HighWaterMark mark, int bitmap) {
    private static final int HIGH = 2;
    private static final int BOTH = 4;
    private static final int HIGH_MARK = 4;
    private static final int HIGH_BITMAP = 72;
    private static final int LINK = 2;
    private static final int UNLINK = 4;

    /** Null for any other change. With free lists, whatever neither links nor unlinks a block is taken for a move. */
    public static @Nullable MarkMove of(RedoRecord change) {
        if (change.operation() == Operation.CHANGE_FREELISTS) {
            int what = change.firstField().i32(0);
            return what == LINK || what == UNLINK ? null : new MarkMove(null, 0);
        }
        if (change.operation() != Operation.MOVE_MARKS) {
            return null;
        }
        Block field = change.firstField();
        return field.i32(0) == HIGH || field.i32(0) == BOTH
                ? new MarkMove(HighWaterMark.read(field, HIGH_MARK), field.i32(HIGH_BITMAP))
                : null;
    }
}
