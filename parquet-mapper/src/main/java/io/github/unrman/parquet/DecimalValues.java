package io.github.unrman.parquet;

import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;

/** Unscaled decimals, held in 128 bits and written as {@code width} big-endian bytes. */
final class DecimalValues extends Values {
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
    void add(ColumnVector vector, int from, int to) {
        reserve(to - from);
        int start = count;
        if (vector instanceof WideDecimalVector wide) {
            WordValues.copyPresent(wide, wide.high(), from, to, high, start);
            count = WordValues.copyPresent(wide, wide.low(), from, to, low, start);
        } else {
            count = WordValues.copyPresent(vector, ((LongVector) vector).values(), from, to, low, start);
            extendSigns(start);
        }
    }

    private void extendSigns(int from) {
        for (int i = from; i < count; i++) {
            high[i] = low[i] >> 63;
        }
    }

    @Override
    void addOne(Values other, int index) {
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
            keys[i - from] = low[i] + high[i] * Dictionary.SCRAMBLE;
        }
    }

    @Override
    boolean matches(int from, int to, char[] ids, Values entries) {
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
        writeLastBytes(0, count, width, out);
    }

    /**
     * Drops the leading bytes that a value shares with the one before, which are mostly sign. The values of a miniblock
     * all drop as many, so that the two lists of lengths take almost no room.
     */
    @Override
    Encoding writeDirect(Workspace workspace, ByteSink out) {
        int steps = 1 + (count - 1 + DeltaEncoder.MINIBLOCK - 1) / DeltaEncoder.MINIBLOCK;
        long[] lengths = workspace.words(steps);
        lengths[0] = 0;
        for (int step = 1; step < steps; step++) {
            lengths[step] = sharedBytes(stepStart(step), stepStart(step + 1));
        }
        workspace.delta.writeSteps(lengths, count, out);
        for (int step = 0; step < steps; step++) {
            lengths[step] = width - lengths[step];
        }
        workspace.delta.writeSteps(lengths, count, out);
        for (int step = 0; step < steps; step++) {
            writeLastBytes(stepStart(step), stepStart(step + 1), (int) lengths[step], out);
        }
        return Encoding.DELTA_BYTE_ARRAY;
    }

    /** The first value is a step by itself, and each miniblock after it is another. */
    private int stepStart(int step) {
        return step == 0 ? 0 : Math.min(count, 1 + (step - 1) * DeltaEncoder.MINIBLOCK);
    }

    /** How many leading bytes the range shares with the value before it. The last byte never counts. */
    private int sharedBytes(int from, int to) {
        long highChanges = 0;
        long lowChanges = 1;
        for (int i = from; i < to; i++) {
            highChanges |= high[i] ^ high[from - 1];
            lowChanges |= low[i] ^ low[from - 1];
        }
        int sharedBits = highChanges == 0
                ? Long.SIZE + Long.numberOfLeadingZeros(lowChanges)
                : Long.numberOfLeadingZeros(highChanges);
        return Math.max(0, sharedBits / Byte.SIZE - (2 * Long.BYTES - width));
    }

    private void writeLastBytes(int from, int to, int length, ByteSink out) {
        byte[] bytes = out.reserve((to - from) * length);
        int at = out.size();
        // A shift counts modulo 64, so this one serves whichever word holds the first byte.
        int unwantedBits = -length * Byte.SIZE;
        for (int i = from; i < to; i++, at += length) {
            if (length > Long.BYTES) {
                ByteSink.putWord(bytes, at, Long.reverseBytes(high[i] << unwantedBits));
                ByteSink.putWord(bytes, at + length - Long.BYTES, Long.reverseBytes(low[i]));
            } else {
                ByteSink.putWord(bytes, at, Long.reverseBytes(low[i] << unwantedBits));
            }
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
        writeLastBytes(index, index + 1, width, bytes);
        return bytes.toByteArray();
    }
}
