package io.github.unrman.parquet;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.batch.LongVector;
import java.util.Arrays;

/** Values that fit a long, and take {@code width} little-endian bytes when plain. */
abstract class WordValues extends PageValues {
    final int width;
    long[] words = new long[0];

    WordValues(int width) {
        this.width = width;
    }

    private long[] reserve(int more) {
        if (count + more > words.length) {
            words = Arrays.copyOf(words, grown(words.length, count + more));
        }
        return words;
    }

    @Override
    final void add(Slice slice) {
        slice.copy(((LongVector) slice.vector()).values(), reserve(slice.count()), count);
        count += slice.count();
    }

    final void addAll(long[] source, int from, int to) {
        System.arraycopy(source, from, reserve(to - from), count, to - from);
        count += to - from;
    }

    @Override
    final void addOne(PageValues other, int index) {
        reserve(1)[count++] = ((WordValues) other).words[index];
    }

    @Override
    final int byteSize() {
        return count * Long.BYTES;
    }

    @Override
    final void keys(int from, int to, long[] keys) {
        System.arraycopy(words, from, keys, 0, to - from);
    }

    /** Always, as each value is its own key. */
    @Override
    final boolean matches(int from, int to, char[] ids, PageValues entries) {
        return true;
    }

    @Override
    void writePlain(ByteSink out) {
        byte[] bytes = out.reserve(count * width);
        int at = out.size();
        for (int i = 0; i < count; i++) {
            ByteWords.put(bytes, at, words[i]);
            at += width;
        }
        out.resize(at);
    }
}
