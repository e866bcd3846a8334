package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.space.HighWaterMark;

/** The field of a change that moves a bitmapped segment's high-water marks (13.28). */
public record MarkMove(Block field) {
    private static final int HIGH = 2;
    private static final int BOTH = 4;
    private static final int HIGH_MARK = 4;
    private static final int HIGH_BITMAP = 72;

    public boolean movesHighMark() {
        return field.i32(0) == HIGH || field.i32(0) == BOTH;
    }

    public HighWaterMark highMark() {
        return HighWaterMark.read(field, HIGH_MARK);
    }

    /** The address of the first-level bitmap that covers the high mark. */
    public int highBitmap() {
        return field.i32(HIGH_BITMAP);
    }
}
