package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;

/** BINARY_FLOAT and BINARY_DOUBLE, bit for bit. They are stored so that their bytes sort as their values do. */
final class FloatDecoder implements ValueDecoder {
    private final int width;
    private final String fault;

    FloatDecoder(OracleType.Kind kind) {
        width = kind == OracleType.Kind.BINARY_FLOAT ? Float.BYTES : Double.BYTES;
        fault = "is not a " + kind;
    }

    /** The IEEE 754 bits of a value of four or eight bytes, sign-extended. */
    static long bits(byte[] data, int offset, int width) {
        long stored = ByteWords.bigEndian(data, offset);
        return (stored ^ ((~stored >> 63) | Long.MIN_VALUE)) >> (Long.SIZE - Byte.SIZE * width);
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        long[] values = ((LongVector) into).values();
        for (int row = 0; row < rows; row++) {
            long span = spans[row];
            if (Span.length(span) == width) {
                values[row] = bits(data, Span.offset(span), width);
            } else {
                Faults.mark(into, row, fault, data, span);
            }
        }
    }
}
