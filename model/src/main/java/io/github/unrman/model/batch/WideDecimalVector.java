package io.github.unrman.model.batch;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Unscaled decimals of 19 to 38 digits, as 128-bit two's complement. The value of a null row means nothing. */
public final class WideDecimalVector extends ColumnVector {
    private final long[] high;
    private final long[] low;

    WideDecimalVector(int capacity) {
        super(capacity);
        high = new long[capacity];
        low = new long[capacity];
    }

    /** One row's value, for code that is not on a fast path. */
    public BigInteger unscaled(int row) {
        return new BigInteger(
                ByteBuffer.allocate(16).putLong(high[row]).putLong(low[row]).array());
    }

    public long[] high() {
        return high;
    }

    public long[] low() {
        return low;
    }

    @Override
    void spreadValues(int[] places, int count, int rows) {
        spread(high, places, count);
        spread(low, places, count);
    }
}
