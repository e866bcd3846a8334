package io.github.unrman.parquet;

import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;

/** Integers and timestamps. Those of four bytes are 8-bit numbers, so their deltas never overflow. */
class IntegerValues extends WordValues {
    IntegerValues(int width) {
        super(width);
    }

    @Override
    Encoding writeDirect(Workspace workspace, ByteSink out) {
        return workspace.delta.write(words, count, out)
                ? Encoding.DELTA_BINARY_PACKED
                : super.writeDirect(workspace, out);
    }

    @Override
    final Bounds bounds() {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, words[i]);
            max = Math.max(max, words[i]);
        }
        return bounds(min, max);
    }

    Bounds bounds(long min, long max) {
        return new Range(min, max, width);
    }

    private record Range(long min, long max, int width) implements Bounds {
        @Override
        public Bounds union(Bounds other) {
            Range range = (Range) other;
            return new Range(Math.min(min, range.min), Math.max(max, range.max), width);
        }

        @Override
        public void describe(Statistics statistics) {
            Bounds.setExact(statistics, ByteSink.littleEndian(min, width), ByteSink.littleEndian(max, width));
        }
    }
}
