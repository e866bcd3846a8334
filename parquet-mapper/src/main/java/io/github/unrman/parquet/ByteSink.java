package io.github.unrman.parquet;

import io.github.unrman.model.ByteWords;
import java.io.OutputStream;
import java.util.Arrays;

/** A reused, growing run of bytes. Loops may read and write whole words a little past its end. */
final class ByteSink extends OutputStream {
    static final int SLACK = 4 * Long.BYTES;

    private static final int LARGEST_KEPT = 4 << 20;

    private byte[] array = new byte[SLACK];
    private int size;

    static byte[] littleEndian(long value, int width) {
        ByteSink bytes = new ByteSink();
        bytes.writeLittleEndian(value, width);
        return bytes.toByteArray();
    }

    byte[] array() {
        return array;
    }

    int size() {
        return size;
    }

    /** Sets the size, after the array was written directly. */
    void resize(int newSize) {
        size = newSize;
    }

    /** The array, with room for this many more bytes. */
    byte[] reserve(int bytes) {
        int needed = Math.addExact(size + SLACK, bytes);
        if (needed > array.length) {
            array = Arrays.copyOf(array, Math.max(needed, array.length + array.length / 2));
        }
        return array;
    }

    /** Empties the sink, and lets go of the room that an outsize value took. */
    void clear() {
        size = 0;
        if (array.length > LARGEST_KEPT) {
            array = new byte[SLACK];
        }
    }

    @Override
    public void write(int value) {
        reserve(1)[size++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        System.arraycopy(bytes, offset, reserve(length), size, length);
        size += length;
    }

    void writeLittleEndian(long value, int width) {
        ByteWords.put(reserve(width), size, value);
        size += width;
    }

    void writeVarint(long value) {
        byte[] bytes = reserve(Long.BYTES + 2);
        long rest = value;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
    }

    void writeZigzag(long value) {
        writeVarint((value << 1) ^ (value >> 63));
    }

    byte[] toByteArray() {
        return Arrays.copyOf(array, size);
    }
}
