package io.github.unrman.rman.io;

import java.io.InputStream;

/** Bytes as a stream, for the libraries that take one. */
public final class BytesStream extends InputStream {
    private final Bytes bytes;
    private long position;

    public BytesStream(Bytes bytes, long position) {
        this.bytes = bytes;
        this.position = position;
    }

    public long position() {
        return position;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        int count = bytes.read(position, into, offset, length);
        position += count;
        return count == 0 && length > 0 ? -1 : count;
    }

    /** GZIPInputStream looks for a further member only if this is positive. */
    @Override
    public int available() {
        return bytes.copy(position, 1).length;
    }
}
