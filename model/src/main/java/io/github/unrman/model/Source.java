package io.github.unrman.model;

import java.nio.ByteBuffer;

/** A file that is only read, by position and from any thread. */
public interface Source {
    /** The name to show to the user; its last part is the file's own name. */
    String name();

    long size();

    /** Text that changes whenever the content may have changed. It keys cached indexes. */
    String identity();

    /**
     * Reads exactly {@code length} bytes.
     *
     * @throws Refusal if the read fails or the file ends first
     */
    void read(long position, byte[] into, int offset, int length);

    /** Fills the rest of a buffer. A source that can fill a direct buffer itself saves a copy. */
    default void read(long position, ByteBuffer into) {
        byte[] bytes = new byte[into.remaining()];
        read(position, bytes, 0, bytes.length);
        into.put(bytes);
    }
}
