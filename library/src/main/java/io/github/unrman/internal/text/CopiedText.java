package io.github.unrman.internal.text;

import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;

/** Writes values that are text already. */
final class CopiedText implements ValueText {
    @Override
    public void append(ColumnVector vector, int row, TextBuffer out) {
        BytesVector text = (BytesVector) vector;
        out.put(text.data(), text.offsets()[row], text.offsets()[row + 1]);
    }

    @Override
    public boolean copies(BytesVector vector, int rows) {
        return true;
    }
}
