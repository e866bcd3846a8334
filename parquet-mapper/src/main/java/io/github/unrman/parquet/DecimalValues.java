package io.github.unrman.parquet;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.batch.WideDecimalVector;
import java.util.Arrays;

/** Unscaled decimals of 19 digits or more, held in 128 bits and written as {@code width} big-endian bytes. */
final class DecimalValues extends PageValues {
    private final int width;
    private long[] high = new long[0];
    private long[] low = new long[0];

    DecimalValues(int width) {
        this.width = width;
    }

    private void reserve(int more) {
        if (count + more > low.length) {
            low = Arrays.copyOf(low, grown(low.length, count + more));
            high = Arrays.copyOf(high, low.length);
        }
    }

    @Override
    void add(Slice slice) {
        reserve(slice.count());
        WideDecimalVector wide = (WideDecimalVector) slice.vector();
        slice.copy(wide.high(), high, count);
        slice.copy(wide.low(), low, count);
        count += slice.count();
    }

    @Override
    void addOne(PageValues other, int index) {
        reserve(1);
        high[count] = ((DecimalValues) other).high[index];
        low[count++] = ((DecimalValues) other).low[index];
    }

    @Override
    int byteSize() {
        return count * 2 * Long.BYTES;
    }

    @Override
    void keys(int from, int to, long[] keys) {
        for (int i = from; i < to; i++) {
            keys[i - from] = low[i] + high[i] * ChunkDictionary.SCRAMBLE;
        }
    }

    @Override
    boolean matches(int from, int to, char[] ids, PageValues entries) {
        long[] entryHigh = ((DecimalValues) entries).high;
        long difference = 0;
        // With equal keys, equal high words mean equal low words.
        for (int i = from; i < to; i++) {
            difference |= high[i] ^ entryHigh[ids[i]];
        }
        return difference == 0;
    }

    @Override
    void writePlain(ByteSink out) {
        write(0, count, out);
    }

    private void write(int from, int to, ByteSink out) {
        byte[] bytes = out.reserve((to - from) * width);
        int at = out.size();
        int unwantedBits = 2 * Long.SIZE - width * Byte.SIZE;
        for (int i = from; i < to; i++, at += width) {
            ByteWords.put(bytes, at, Long.reverseBytes(high[i] << unwantedBits));
            ByteWords.put(bytes, at + width - Long.BYTES, Long.reverseBytes(low[i]));
        }
        out.resize(at);
    }

    @Override
    Bounds bounds() {
        int min = 0;
        int max = 0;
        for (int i = 1; i < count; i++) {
            if (less(i, min)) {
                min = i;
            } else if (less(max, i)) {
                max = i;
            }
        }
        return new DecimalBounds(plain(min), plain(max));
    }

    private boolean less(int a, int b) {
        return high[a] == high[b] ? low[a] + Long.MIN_VALUE < low[b] + Long.MIN_VALUE : high[a] < high[b];
    }

    private byte[] plain(int index) {
        ByteSink bytes = new ByteSink();
        write(index, index + 1, bytes);
        return bytes.toByteArray();
    }
}
