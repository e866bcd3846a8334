package io.github.unrman.decoder.value;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.WideDecimalVector;

/** NUMBER as a decimal of 19 to 38 digits. */
final class NumberToWideDecimal implements ValueDecoder {
    private final ColumnType.Decimal type;
    private final ScaledNumber number;

    NumberToWideDecimal(ColumnType.Decimal type) {
        this.type = type;
        this.number = new ScaledNumber(type.precision(), type.scale());
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        long[] high = ((WideDecimalVector) into).high();
        long[] low = ((WideDecimalVector) into).low();
        int scale = type.scale();
        for (int row = 0; row < rows; row++) {
            int at = Span.offset(spans[row]);
            int length = Span.length(spans[row]);
            if (length <= 0) {
                into.setNull(row);
                continue;
            }
            long value = ScaledNumber.readPositive(data, at, length, ColumnType.Decimal.MAX_LONG_PRECISION, scale);
            if (value < 0) {
                value = ScaledNumber.readShort(data, at, length, ColumnType.Decimal.MAX_LONG_PRECISION, scale);
            }
            if (value != ScaledNumber.NOT_SHORT) {
                high[row] = value >> 63;
                low[row] = value;
            } else if (number.read(data, at, length)) {
                high[row] = number.high();
                low[row] = number.low();
            } else {
                Faults.mark(into, row, StoredNumber.fault(data, at, length, type), data, spans[row]);
            }
        }
    }
}
