package io.github.unrman.decoder.value;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;

/** NUMBER as INT64, or as a decimal of up to 18 digits. */
final class NumberToLong implements ValueDecoder {
    static final int INT64_DIGITS = 19;

    private final ColumnType type;
    private final int shortPrecision;
    private final int scale;
    private final ScaledNumber number;

    NumberToLong(ColumnType type, int precision, int scale) {
        this.type = type;
        this.shortPrecision = Math.min(precision, ColumnType.Decimal.MAX_LONG_PRECISION);
        this.scale = scale;
        this.number = new ScaledNumber(precision, scale);
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        long[] values = ((LongVector) into).values();
        for (int row = 0; row < rows; row++) {
            int offset = Span.offset(spans[row]);
            int length = Span.length(spans[row]);
            long value = length > 0 && length <= Long.BYTES
                    ? ScaledNumber.readWord(WordAccess.bigEndian(data, offset), length, shortPrecision, scale)
                    : -1;
            values[row] = value >= 0 ? value : readOther(data, spans[row], into, row);
        }
    }

    private long readOther(byte[] data, long span, ColumnVector into, int row) {
        int offset = Span.offset(span);
        int length = Span.length(span);
        if (length <= 0) {
            into.setNull(row);
            return 0;
        }
        long value = ScaledNumber.readShort(data, offset, length, shortPrecision, scale);
        if (value != ScaledNumber.NOT_SHORT) {
            return value;
        }
        if (!number.read(data, offset, length) || !number.fitsLong()) {
            Faults.mark(into, row, StoredNumber.fault(data, offset, length, type), data, span);
        }
        return number.low();
    }
}
