package io.github.unrman.decoder.guess;

import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.Transcoder;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import org.jspecify.annotations.Nullable;

/** Text in the database character set, with next to no control characters. */
final class TextEvidence implements Evidence {
    /** The longest text that a row holds in any type but LONG. */
    static final int MAX_IN_ROW = 4000;

    private static final int BYTES_PER_CONTROL = 25;

    private final Transcoder transcoder;
    private byte[] utf8 = new byte[0];
    private int shortest = Integer.MAX_VALUE;
    private int longest;
    private long bytes;
    private long controls;
    private boolean padded;

    TextEvidence(OracleCharset charset) {
        transcoder = charset.transcoder();
    }

    static boolean isControl(int c) {
        return c >= 0 && c < ' ' && c != '\t' && c != '\n' && c != '\r';
    }

    @Override
    public boolean admits(byte[] data, int offset, int length) {
        shortest = Math.min(shortest, length);
        longest = Math.max(longest, length);
        bytes += length;
        padded |= data[offset + length - 1] == ' ';
        int unusual = 0;
        for (int i = offset; i < offset + length; i++) {
            unusual |= data[i] - ' ';
        }
        if (unusual >= 0) {
            return true;
        }
        for (int i = offset; i < offset + length; i++) {
            controls += isControl(data[i]) ? 1 : 0;
        }
        int room = transcoder.maxUtf8Length(length) + ValueDecoder.SLACK;
        if (utf8.length < room) {
            utf8 = new byte[room];
        }
        return transcoder.toUtf8(data, offset, length, utf8, 0) != Transcoder.MALFORMED;
    }

    @Override
    public @Nullable OracleType type() {
        if (controls * BYTES_PER_CONTROL > bytes) {
            return null;
        }
        return longest > MAX_IN_ROW
                ? OracleType.of(Kind.LONG)
                : OracleType.sized(padded && shortest == longest ? Kind.CHAR : Kind.VARCHAR2, longest, false);
    }
}
