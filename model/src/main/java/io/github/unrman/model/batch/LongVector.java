package io.github.unrman.model.batch;

/**
 * Values of at most eight bytes: integers, timestamps, unscaled decimals of up to 18 digits, booleans as 0 or 1, the
 * raw bits of doubles, and the raw bits of floats as a sign-extended int. The value of a null row means nothing.
 */
public final class LongVector extends ColumnVector {
    private final long[] values;

    LongVector(int capacity) {
        super(capacity);
        values = new long[capacity];
    }

    public long[] values() {
        return values;
    }

    @Override
    void spreadValues(int[] places, int count, int rows) {
        spread(values, places, count);
    }
}
