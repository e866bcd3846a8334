package io.github.unrman.rman.codec;

import io.github.unrman.model.ByteWords;

/** Reads an {@link Input} by bits, most significant first. The input stays in the byte of the next bit. */
final class BitReader {
    private Input input = new Input();
    private int usedBits;

    void seek(Input source, long bit) {
        input = source;
        usedBits = (int) (bit & 7);
        if (!source.skipTo(bit >>> 3)) {
            throw MalformedStream.truncation();
        }
    }

    long position() {
        return input.position() * Byte.SIZE + usedBits;
    }

    /** The next 1 to 57 bits. */
    long peek(int count) {
        if (prefetch(count) < count) {
            throw MalformedStream.truncation();
        }
        return ByteWords.bitsAt(window(), windowBit()) >>> (Long.SIZE - count);
    }

    long readLong(int count) {
        long value = peek(count);
        advance(count);
        return value;
    }

    int read(int count) {
        return (int) readLong(count);
    }

    boolean readBit() {
        return readLong(1) != 0;
    }

    void skipToByteBoundary() {
        advance(-usedBits & 7);
    }

    /** Brings {@code count} bits into the window, or all that are left. Returns how many it holds. */
    int prefetch(int count) {
        return input.fill((usedBits + count + 7) >>> 3) * Byte.SIZE - usedBits;
    }

    byte[] window() {
        return input.window();
    }

    /** The offset in the window of the next bit. */
    int windowBit() {
        return input.offset() * Byte.SIZE + usedBits;
    }

    /** Uses bits that {@link #prefetch} has brought. */
    void advance(int count) {
        input.advance((usedBits + count) >>> 3);
        usedBits = (usedBits + count) & 7;
    }
}
