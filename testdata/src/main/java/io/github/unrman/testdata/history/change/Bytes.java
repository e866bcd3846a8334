package io.github.unrman.testdata.history.change;

import io.github.unrman.testdata.block.BlockFormat;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A block or a field of a change, with unsigned reads and chained writes in the database's byte order. */
public final class Bytes {
    private final BlockFormat format;
    private final ByteBuffer buffer;

    public Bytes(BlockFormat format, byte[] array) {
        this.format = format;
        buffer = ByteBuffer.wrap(array).order(format.order());
    }

    /** A copy of a whole block. */
    public static Bytes of(BlockFormat format, ByteBuffer block) {
        byte[] array = new byte[block.capacity()];
        block.get(0, array);
        return new Bytes(format, array);
    }

    public BlockFormat format() {
        return format;
    }

    public ByteBuffer buffer() {
        return buffer;
    }

    public byte[] array() {
        return buffer.array();
    }

    public int length() {
        return buffer.capacity();
    }

    public Bytes copy() {
        return new Bytes(format, array().clone());
    }

    public byte[] range(int at, int length) {
        byte[] part = new byte[length];
        buffer.get(at, part);
        return part;
    }

    public int u8(int at) {
        return buffer.get(at) & 0xFF;
    }

    public int u16(int at) {
        return buffer.getChar(at);
    }

    public int u32(int at) {
        return buffer.getInt(at);
    }

    public long scn(int at) {
        long high = format.wideScn() ? u16(at + 6) : u16(at + 4);
        return high << 32 | Integer.toUnsignedLong(u32(at));
    }

    public Xid xid(int at) {
        return new Xid(u16(at), u16(at + 2), u32(at + 4));
    }

    public Uba uba(int at) {
        return new Uba(u32(at), u16(at + 4), u8(at + 6));
    }

    public Bytes u8(int at, int value) {
        buffer.put(at, (byte) value);
        return this;
    }

    public Bytes u16(int at, int value) {
        buffer.putShort(at, (short) value);
        return this;
    }

    /** Writes the values one after another. */
    public Bytes u32(int at, int... values) {
        for (int i = 0; i < values.length; i++) {
            buffer.putInt(at + Integer.BYTES * i, values[i]);
        }
        return this;
    }

    public Bytes scn(int at, long value) {
        format.putScn(buffer, at, value);
        return this;
    }

    /** An SCN with neither marker nor junk, which is how the redo of every release may hold one. */
    public Bytes plainScn(int at, long value) {
        return u32(at, (int) value).u16(at + 4, (int) (value >>> 32));
    }

    public Bytes xid(int at, Xid xid) {
        return u16(at, xid.segment()).u16(at + 2, xid.slot()).u32(at + 4, xid.wrap());
    }

    public Bytes uba(int at, Uba uba) {
        return u32(at, uba.block()).u16(at + 4, uba.sequence()).u8(at + 6, uba.record());
    }

    public Bytes put(int at, byte[] bytes) {
        buffer.put(at, bytes);
        return this;
    }

    public Bytes zero(int from, int to) {
        Arrays.fill(array(), from, to, (byte) 0);
        return this;
    }
}
