package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;

/** A BFILE as DIRECTORY/name. After a header of unknown size, its locator holds both names, each with a length of two bytes. */
final class StoredBfile {
    private static final int FIRST_START = 8;
    private static final int LAST_START = 32;

    private final OracleCharset charset;
    private final Transcoder transcoder;

    StoredBfile(OracleCharset charset) {
        this.charset = charset;
        transcoder = charset.transcoder();
    }

    /** Where two names start that end exactly where the value does, or -1. */
    private static int findNames(byte[] data, int offset, int length) {
        for (int first = FIRST_START; first <= LAST_START && first + 2 <= length; first += 2) {
            int second = first + 2 + nameLength(data, offset + first);
            if (second > first + 2
                    && second + 2 <= length
                    && second + 2 + nameLength(data, offset + second) == length) {
                return first;
            }
        }
        return -1;
    }

    void render(byte[] data, int offset, int length, TextOutput out) {
        int names = findNames(data, offset, length);
        if (names < 0) {
            throw new UnreadableValue("is not a BFILE locator of a known layout", UnreadableValue.AS_BYTES);
        }
        int second = name(data, offset + names, out);
        name(data, second, out.put('/'));
    }

    private int name(byte[] data, int at, TextOutput out) {
        int length = nameLength(data, at);
        int end = transcoder.toUtf8(data, at + 2, length, out.room(transcoder.maxUtf8Length(length)), out.end());
        if (end == Transcoder.MALFORMED) {
            throw charset.fault();
        }
        out.moveTo(end);
        return at + 2 + length;
    }

    private static int nameLength(byte[] data, int at) {
        return ByteWords.bigEndianInt(data, at) >>> 16;
    }
}
