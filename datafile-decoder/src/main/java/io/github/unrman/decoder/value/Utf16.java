package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;

/** AL16UTF16, and the little-endian form that some old CLOBs have. */
final class Utf16 implements Transcoder {
    private static final long LOW_BYTES = 0x00FF00FF00FF00FFL;
    private static final long NOT_ASCII = 0xFF80FF80FF80FF80L;

    private static final long NOT_TWO_BYTES = 0xF800F800F800F800L;
    private static final long LANES = 0x0001000100010001L;

    private final boolean bigEndian;

    Utf16(boolean bigEndian) {
        this.bigEndian = bigEndian;
    }

    @Override
    public int maxUtf8Length(int length) {
        return length + length / 2;
    }

    @Override
    public int toUtf8(byte[] data, int offset, int length, byte[] out, int at) {
        if (length % 2 != 0) {
            return MALFORMED;
        }
        int end = offset + length;
        for (int from = offset; from < end; ) {
            int taken = Math.min(end - from, Long.BYTES);
            long units = fourUnits(data, from) & (-1L >>> (Long.SIZE - Byte.SIZE * taken));
            if ((units & NOT_ASCII) == 0) {
                long pairs = (units | (units >>> 8)) & 0x0000FFFF0000FFFFL;
                ByteWords.putInt(out, at, (int) (pairs | (pairs >>> 16)));
                at += taken >> 1;
                from += taken;
                continue;
            }
            if ((units & NOT_TWO_BYTES) == 0) {
                at = writeShortUnits(units, out, at) - (Long.BYTES - taken) / 2;
                from += taken;
                continue;
            }
            for (int stop = from + taken; from < stop; from += 2, units >>>= 16) {
                int code = (char) units;
                if (Character.isSurrogate((char) code)) {
                    from += 2;
                    units >>>= 16;
                    char low = (char) fourUnits(data, from);
                    if (from >= end || !Character.isSurrogatePair((char) code, low)) {
                        return MALFORMED;
                    }
                    code = Character.toCodePoint((char) code, low);
                }
                at = Utf8.write(code, out, at);
            }
        }
        return at;
    }

    /** Writes four units below U+0800, with no branch on which of them are ASCII. */
    private static int writeShortUnits(long units, byte[] out, int at) {
        long wide = ((units + 0x7F80 * LANES) >>> 15) & LANES;
        long pairs = ((units >>> 6) & (0x1F * LANES)) | ((units & (0x3F * LANES)) << 8) | 0x80C080C080C080C0L;
        long encoded = units ^ ((units ^ pairs) & (wide * 0xFFFF));
        for (int shift = 0; shift < Long.SIZE; shift += Character.SIZE) {
            ByteWords.putInt(out, at, (int) (encoded >>> shift));
            at += 1 + ((int) (wide >>> shift) & 1);
        }
        return at;
    }

    /** Four code units, the first of them lowest. */
    private long fourUnits(byte[] data, int from) {
        long word = ByteWords.get(data, from);
        return bigEndian ? ((word >>> 8) & LOW_BYTES) | ((word & LOW_BYTES) << 8) : word;
    }
}
