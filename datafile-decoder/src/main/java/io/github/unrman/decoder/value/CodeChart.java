package io.github.unrman.decoder.value;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;

/** What each byte sequence of a character set means. */
final class CodeChart {
    static final int UNDEFINED = -1;

    private final Charset base;

    CodeChart(Charset base) {
        this.base = base;
    }

    /** The character of a sequence of this many bytes, the last of them lowest; or {@link #UNDEFINED}. */
    int codePoint(int sequence, int size) {
        byte[] bytes = ByteBuffer.allocate(Integer.BYTES).putInt(sequence).array();
        String text = new String(bytes, Integer.BYTES - size, size, base);
        return text.codePointCount(0, text.length()) != 1 || text.charAt(0) == '\uFFFD'
                ? UNDEFINED
                : text.codePointAt(0);
    }
}
