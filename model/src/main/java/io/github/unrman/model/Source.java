package io.github.unrman.model;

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
}
