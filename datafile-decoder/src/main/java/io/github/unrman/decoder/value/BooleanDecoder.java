package io.github.unrman.decoder.value;

import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;

/** BOOLEAN: one byte, 0 or 1. */
final class BooleanDecoder implements ValueDecoder {
    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        long[] values = ((LongVector) into).values();
        for (int row = 0; row < rows; row++) {
            long span = spans[row];
            if (Span.length(span) == 1 && (data[Span.offset(span)] & ~1) == 0) {
                values[row] = data[Span.offset(span)];
            } else {
                Faults.mark(into, row, "is not a BOOLEAN", data, span);
            }
        }
    }
}
