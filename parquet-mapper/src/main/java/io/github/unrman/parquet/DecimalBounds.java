package io.github.unrman.parquet;

import java.util.Arrays;
import org.apache.parquet.format.Statistics;

/** Bounds in big-endian two's complement, of one width. */
record DecimalBounds(byte[] min, byte[] max) implements Bounds {
    @Override
    public Bounds union(Bounds other) {
        DecimalBounds bounds = (DecimalBounds) other;
        return new DecimalBounds(less(bounds.min, min) ? bounds.min : min, less(max, bounds.max) ? bounds.max : max);
    }

    private static boolean less(byte[] a, byte[] b) {
        return a[0] == b[0] ? Arrays.compareUnsigned(a, b) < 0 : a[0] < b[0];
    }

    @Override
    public void describe(Statistics statistics) {
        Bounds.setExact(statistics, min, max);
    }
}
