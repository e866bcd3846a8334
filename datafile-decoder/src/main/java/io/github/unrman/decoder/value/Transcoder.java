package io.github.unrman.decoder.value;

/** Turns the text of one character set into UTF-8. It keeps no state, so threads may share it. */
public interface Transcoder {
    int MALFORMED = -1;

    /** The most bytes that text of this length can give. */
    int maxUtf8Length(int length);

    /**
     * Converts text. Both arrays need {@link ValueDecoder#SLACK}.
     *
     * @return the end of the result in {@code out}, or {@link #MALFORMED}
     */
    int toUtf8(byte[] data, int offset, int length, byte[] out, int at);
}
