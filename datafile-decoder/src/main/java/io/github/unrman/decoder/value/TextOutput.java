package io.github.unrman.decoder.value;

import io.github.unrman.model.batch.BytesVector;

/** Appends to the bytes of a vector. */
final class TextOutput {
    private static final int MAX_BATCH_BYTES = 64 << 20;

    private final StringBuilder scratch = new StringBuilder();
    private final BytesVector vector;
    private int end;

    TextOutput(BytesVector vector) {
        this.vector = vector;
    }

    int end() {
        return end;
    }

    void moveTo(int position) {
        end = position;
    }

    /** The bytes, with room for this many more after the end. */
    byte[] room(int bytes) {
        if (bytes > MAX_BATCH_BYTES - end) {
            throw new UnreadableValue(
                    "gives over " + (MAX_BATCH_BYTES >> 20) + " MB of text", UnreadableValue.AS_BYTES);
        }
        return vector.reserve(end + bytes);
    }

    TextOutput put(char ascii) {
        room(1)[end++] = (byte) ascii;
        return this;
    }

    TextOutput put(CharSequence ascii) {
        byte[] out = room(ascii.length());
        for (int i = 0; i < ascii.length(); i++) {
            out[end++] = (byte) ascii.charAt(i);
        }
        return this;
    }

    /** Writes a number that is not negative, with leading zeros up to a width. */
    TextOutput digits(int value, int width) {
        int count = width;
        while (value >= StoredNumber.powerOfTen(count)) {
            count++;
        }
        byte[] out = room(count);
        for (int i = count - 1; i >= 0; i--, value /= 10) {
            out[end + i] = (byte) ('0' + value % 10);
        }
        end += count;
        return this;
    }

    /** Writes a point and a fraction of a second: six digits if they are enough, and otherwise nine. */
    void fraction(int nanos) {
        boolean micros = nanos % 1000 == 0;
        put('.').digits(micros ? nanos / 1000 : nanos, micros ? 6 : 9);
    }

    /** Writes digits that read back as the same float or double. */
    void floatingPoint(double value, boolean single) {
        scratch.setLength(0);
        put(single ? scratch.append((float) value) : scratch.append(value));
    }
}
