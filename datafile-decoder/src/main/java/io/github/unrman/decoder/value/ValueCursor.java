package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;

/** Reads big-endian fields from a part of an array, and never past it. */
final class ValueCursor {
    private final String fault;
    private byte[] data = {};
    private int at;
    private int end;

    ValueCursor(String fault) {
        this.fault = fault;
    }

    void open(byte[] bytes, int offset, int length) {
        data = bytes;
        at = offset;
        end = offset + length;
    }

    byte[] data() {
        return data;
    }

    int position() {
        return at;
    }

    int remaining() {
        return end - at;
    }

    /** Goes to a distance after a position that was reached before. */
    void seek(int base, long distance) {
        at = base;
        skip(distance);
    }

    /** Passes over bytes, and gives their position. */
    int skip(long bytes) {
        require(bytes >= 0 && bytes <= end - at);
        at += (int) bytes;
        return at - (int) bytes;
    }

    /** A number of one to four bytes that is less than 2^31. */
    int unsigned(int width) {
        int value = ByteWords.bigEndianInt(data, skip(width)) >>> (Integer.SIZE - Byte.SIZE * width);
        require(value >= 0);
        return value;
    }

    void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new UnreadableValue(fault);
        }
    }
}
