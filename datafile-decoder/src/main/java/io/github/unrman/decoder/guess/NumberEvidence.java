package io.github.unrman.decoder.guess;

import io.github.unrman.decoder.value.StoredNumber;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import org.jspecify.annotations.Nullable;

/** The least precision and scale that hold every value. */
final class NumberEvidence implements Evidence {
    /** More places than this come from arithmetic in a NUMBER that declares no scale. */
    private static final int MAX_DECLARED_SCALE = 18;

    private int integerDigits;
    private int scale;
    private boolean allReadAsText = true;
    private boolean anyFarFetched;

    @Override
    public boolean admits(byte[] data, int offset, int length) {
        int count = StoredNumber.digitCount(data, offset, length);
        if (count > 0) {
            int before = StoredNumber.integerDigits(data, offset);
            integerDigits = Math.max(integerDigits, before);
            scale = Math.max(scale, StoredNumber.fractionDigits(data, offset, count));
            // Text of capitals and digits can pass for a negative number, but only for a tiny one, or a huge one of 40
            // digits.
            anyFarFetched |= before < -1 || (before > 8 && count == 20) || before > 18;
        }
        for (int i = 0; allReadAsText && i < length; i++) {
            allReadAsText = data[offset + i] >= ' ';
        }
        return count != StoredNumber.MALFORMED;
    }

    @Override
    public @Nullable OracleType type() {
        if (allReadAsText && anyFarFetched) {
            return null;
        }
        int precision = Math.max(1, integerDigits + scale);
        return precision > ColumnType.Decimal.MAX_PRECISION || scale > MAX_DECLARED_SCALE
                ? OracleType.of(OracleType.Kind.NUMBER)
                : OracleType.of(OracleType.Kind.NUMBER, precision, scale);
    }
}
