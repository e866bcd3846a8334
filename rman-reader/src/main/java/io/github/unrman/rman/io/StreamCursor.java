package io.github.unrman.rman.io;

/** A place in a stream that is being decoded. */
public interface StreamCursor {
    /** Returns the count of bytes read, which is less than {@code length} only at the end. */
    int read(byte[] into, int offset, int length);

    /** Frees native memory. */
    void close();
}
