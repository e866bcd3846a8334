package io.github.unrman.model.batch;

import java.util.Arrays;

/**
 * Lists of numbers, end to end, each element held as in {@link LongVector}. Row r spans {@code offsets[r]} to {@code
 * offsets[r + 1]}; a null row is empty.
 */
public final class ListVector extends ColumnVector {
    private final int[] offsets;
    private long[] elements = new long[0];

    ListVector(int capacity) {
        super(capacity);
        offsets = new int[capacity + 1];
    }

    public int[] offsets() {
        return offsets;
    }

    public long[] elements() {
        return elements;
    }

    /** The elements, grown if needed to hold this many in all. */
    public long[] reserve(int count) {
        if (count > elements.length) {
            elements = Arrays.copyOf(elements, Math.max(count, elements.length + elements.length / 2));
        }
        return elements;
    }

    @Override
    void spreadValues(int[] places, int count, int rows) {
        spreadOffsets(offsets, count, rows);
    }
}
