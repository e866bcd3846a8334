package io.github.unrman.rman.codec;

/**
 * Decodes one stream after another, forward only. Its memory is bounded whatever the input, and a call does no more
 * work than the input it takes, the bytes it returns and one codec block. A failure leaves it fit for {@link #start}.
 */
public interface Decoder extends AutoCloseable {
    /** Abandons any stream under way and takes the one at the input's position. Faults show in {@link #read}. */
    void start(Input input);

    /**
     * Writes the next 1 to {@code length} plain bytes and returns their count, or -1 at the end of the stream. By then
     * its checksums have held, and the input's position is the first byte after it.
     *
     * @param length at least 1
     * @throws MalformedStream if the bytes are not a whole stream of this codec
     */
    int read(byte[] plain, int offset, int length);

    /** As {@link #read}, but returns less than {@code length}, perhaps 0, only at the end of the stream. */
    default int readFully(byte[] plain, int offset, int length) {
        int done = 0;
        while (done < length) {
            int count = read(plain, offset + done, length - done);
            if (count < 0) {
                break;
            }
            done += count;
        }
        return done;
    }

    /** Frees native memory. */
    @Override
    default void close() {}
}
