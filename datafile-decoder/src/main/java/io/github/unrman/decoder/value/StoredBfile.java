package io.github.unrman.decoder.value;

/** A BFILE as DIRECTORY/name. After a fixed header, its locator holds both names, each with a length of two bytes. */
final class StoredBfile {
    private static final int KIND = 4;
    private static final int IS_BFILE = 0x08;
    private static final int NAMES = 16;

    private final OracleCharset charset;
    private final Transcoder transcoder;

    StoredBfile(OracleCharset charset) {
        this.charset = charset;
        transcoder = charset.transcoder();
    }

    /** Whether the names end exactly where the value does. */
    private static boolean isLocator(byte[] data, int offset, int length) {
        int second = NAMES + 2 + nameLength(data, offset + NAMES);
        return (data[offset + KIND] & IS_BFILE) != 0
                && second + 2 <= length
                && second + 2 + nameLength(data, offset + second) == length;
    }

    void render(byte[] data, int offset, int length, TextOutput out) {
        if (!isLocator(data, offset, length)) {
            throw new Unreadable(
                    "is not a BFILE locator of a known layout; --column-type NAME=bytes keeps it as stored");
        }
        int second = name(data, offset + NAMES, out);
        name(data, second, out.put('/'));
    }

    private int name(byte[] data, int at, TextOutput out) {
        int length = nameLength(data, at);
        int end = transcoder.toUtf8(data, at + 2, length, out.room(transcoder.maxUtf8Length(length)), out.end());
        if (end == Transcoder.MALFORMED) {
            throw new Unreadable(charset.fault());
        }
        out.moveTo(end);
        return at + 2 + length;
    }

    private static int nameLength(byte[] data, int at) {
        return Words.bigEndianInt(data, at) >>> 16;
    }
}
