package io.github.unrman.decoder.value;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import java.math.BigDecimal;
import java.math.MathContext;

/** NUMBER as the nearest double. A value fits if that double, rounded to as many digits, gives the value back. */
final class NumberToDouble implements ValueDecoder {
    /** Every decimal of this many digits comes back from its double. */
    private static final int SAFE_DIGITS = 15;

    private static final int MAX_EXACT_SCALE = 18;

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        long[] bits = ((LongVector) into).values();
        for (int row = 0; row < rows; row++) {
            long span = spans[row];
            if (Span.length(span) <= 0) {
                into.setNull(row);
                continue;
            }
            double value = read(data, Span.offset(span), Span.length(span), false);
            bits[row] = Double.doubleToRawLongBits(value);
            if (Double.isNaN(value)) {
                UnreadableValue fault =
                        StoredNumber.fault(data, Span.offset(span), Span.length(span), ColumnType.Simple.DOUBLE);
                Faults.mark(into, row, fault, data, span);
            }
        }
    }

    /** NaN for a value that is malformed, or that does not fit and may not be rounded. */
    static double read(byte[] data, int offset, int length, boolean rounds) {
        int count = StoredNumber.digitCount(data, offset, length);
        if (count <= 0) {
            // With no sign of infinity the product is NaN, which marks a bad value.
            return count == 0 ? 0 : StoredNumber.infinity(data, offset, length) * Double.POSITIVE_INFINITY;
        }
        int scale = StoredNumber.fractionDigits(data, offset, count);
        long units = ScaledNumber.readShort(data, offset, length, SAFE_DIGITS, scale);
        if (units != ScaledNumber.NOT_SHORT && Math.abs(scale) <= MAX_EXACT_SCALE) {
            // Both operands are exact, so the one operation rounds correctly.
            double power = (double) StoredNumber.powerOfTen(Math.abs(scale));
            return scale < 0 ? (double) units * power : (double) units / power;
        }
        BigDecimal exact = StoredNumber.toBigDecimal(data, offset, count).stripTrailingZeros();
        double nearest = Double.parseDouble(exact.toString());
        MathContext digits = new MathContext(exact.precision());
        boolean fits = rounds || new BigDecimal(nearest).round(digits).compareTo(exact) == 0;
        return fits ? nearest : Double.NaN;
    }
}
