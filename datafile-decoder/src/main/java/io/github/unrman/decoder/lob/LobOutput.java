package io.github.unrman.decoder.lob;

/** Takes the content of a LOB, piece by piece. */
interface LobOutput {
    /** Comes before the first piece, so that what cannot be taken is not read. */
    default void expect(long bytes) {}

    void write(byte[] data, int offset, int length);
}
