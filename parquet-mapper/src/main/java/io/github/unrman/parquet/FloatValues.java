package io.github.unrman.parquet;

import org.apache.parquet.format.Statistics;

/** The bits of floats or doubles. They stay plain, because Spark cannot read BYTE_STREAM_SPLIT. */
final class FloatValues extends WordValues {
    FloatValues(int width) {
        super(width);
    }

    /** Turns bits into a number that sorts as the value does, with NaNs outermost, and back. */
    private static long sortable(long bits, int width) {
        long magnitude = width == Float.BYTES ? Integer.MAX_VALUE : Long.MAX_VALUE;
        return bits ^ ((bits >> 63) & magnitude);
    }

    private static long infinity(int width) {
        return width == Float.BYTES
                ? Float.floatToRawIntBits(Float.POSITIVE_INFINITY)
                : Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
    }

    @Override
    int nanCount() {
        long magnitude = width == Float.BYTES ? Integer.MAX_VALUE : Long.MAX_VALUE;
        long infinity = infinity(width);
        long nans = 0;
        for (int i = 0; i < count; i++) {
            nans += (infinity - (words[i] & magnitude)) >>> 63;
        }
        return (int) nans;
    }

    @Override
    Bounds bounds() {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            long key = sortable(words[i], width);
            min = Math.min(min, key);
            max = Math.max(max, key);
        }
        return new Range(min, max, width);
    }

    private record Range(long min, long max, int width) implements Bounds {
        private static final long POSITIVE_ZERO = 0;
        private static final long NEGATIVE_ZERO = -1;

        @Override
        public Bounds union(Bounds other) {
            Range range = (Range) other;
            return new Range(Math.min(min, range.min), Math.max(max, range.max), width);
        }

        @Override
        public void describe(Statistics statistics) {
            long infinity = infinity(width);
            // DuckDB and Spark sort NaN above every number, so bounds that left it out would hide rows from them.
            if (max > infinity || min < ~infinity) {
                return;
            }
            // The format asks that a bound of zero cover both zeros.
            statistics.setMin_value(plain(min == POSITIVE_ZERO ? NEGATIVE_ZERO : min));
            statistics.setMax_value(plain(max == NEGATIVE_ZERO ? POSITIVE_ZERO : max));
        }

        private byte[] plain(long key) {
            return ByteSink.littleEndian(sortable(key, width), width);
        }
    }
}
