package io.github.unrman.block;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A view of one block in the caller's buffer. Integers are read in the file's byte order, within the block. */
public record Block(byte[] data, int offset, int size, boolean bigEndian) {
    public static Block of(byte[] data, boolean bigEndian) {
        return new Block(data, 0, data.length, bigEndian);
    }

    /** The bytes of a buffer from {@link #buffer} or {@link #allocate}. */
    public static Block of(ByteBuffer bytes) {
        return new Block(bytes.array(), bytes.arrayOffset(), bytes.capacity(), bytes.order() == ByteOrder.BIG_ENDIAN);
    }

    public int u8(int at) {
        return data[index(at, 1)] & 0xFF;
    }

    public int u16(int at) {
        int i = index(at, 2);
        int first = data[i] & 0xFF;
        int second = data[i + 1] & 0xFF;
        return bigEndian ? first << 8 | second : second << 8 | first;
    }

    /** The 32 bits of an address or id, where the sign means nothing. */
    public int i32(int at) {
        int i = index(at, 4);
        int little = (data[i] & 0xFF) | (data[i + 1] & 0xFF) << 8 | (data[i + 2] & 0xFF) << 16 | data[i + 3] << 24;
        return bigEndian ? Integer.reverseBytes(little) : little;
    }

    public long u32(int at) {
        return Integer.toUnsignedLong(i32(at));
    }

    /** A name of single-byte characters, without its padding. */
    public String text(int at, int length) {
        return new String(data, index(at, length), length, StandardCharsets.UTF_8).trim();
    }

    /** A part of this block, with the same byte order. */
    public Block slice(int at, int length) {
        return new Block(data, index(at, length), length, bigEndian);
    }

    /** A block with its own bytes, which outlives the caller's buffer. */
    public Block copy() {
        return of(Arrays.copyOfRange(data, offset, offset + size), bigEndian);
    }

    /** These bytes, to write to. Only for a block that has its own. */
    public ByteBuffer buffer() {
        return ByteBuffer.wrap(data).order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    /** New bytes in the same byte order. */
    public ByteBuffer allocate(int length) {
        return of(new byte[length], bigEndian).buffer();
    }

    private int index(int at, int length) {
        Expect.that(at >= 0 && length >= 0 && at <= size - length, "a field lies outside its block", at);
        return offset + at;
    }
}
