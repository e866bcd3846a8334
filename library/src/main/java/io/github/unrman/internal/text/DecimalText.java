package io.github.unrman.internal.text;

import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;

/** Writes integers, and decimals of up to 18 digits. */
record DecimalText(int scale) implements ValueText {
    @Override
    public void append(ColumnVector vector, int row, TextBuffer out) {
        Digits.decimal(((LongVector) vector).values()[row], scale, out);
    }
}
