package io.github.unrman.model.batch;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** UTF-8 text or bytes, end to end. Row r spans {@code offsets[r]} to {@code offsets[r + 1]}; a null row is empty. */
public final class BytesVector extends ColumnVector {
    /** Spare bytes after the last value, so that loops may read and write whole words past it. */
    public static final int SLACK = 32;

    private final int[] offsets;
    private byte[] data = new byte[SLACK];

    BytesVector(int capacity) {
        super(capacity);
        offsets = new int[capacity + 1];
    }

    public int[] offsets() {
        return offsets;
    }

    public byte[] data() {
        return data;
    }

    /** One row's text, for code that is not on a fast path. */
    public String text(int row) {
        return new String(data, offsets[row], offsets[row + 1] - offsets[row], StandardCharsets.UTF_8);
    }

    /** Sets the row after the last one that was set. */
    public void set(int row, byte[] value, int from, int length) {
        offsets[row + 1] = offsets[row] + length;
        System.arraycopy(value, from, reserve(offsets[row + 1]), offsets[row], length);
    }

    public void setText(int row, String text) {
        byte[] value = text.getBytes(StandardCharsets.UTF_8);
        set(row, value, 0, value.length);
    }

    /** The data, grown if needed to hold this many bytes in all. */
    public byte[] reserve(int bytes) {
        if (bytes + SLACK > data.length) {
            data = Arrays.copyOf(data, Math.max(bytes + SLACK, data.length + data.length / 2));
        }
        return data;
    }

    @Override
    void spreadValues(int[] places, int count, int rows) {
        spreadOffsets(offsets, count, rows);
    }
}
