package io.github.unrman.decoder.value;

/** AL16UTF16, and the little-endian form that some old CLOBs have. */
final class Utf16 implements Transcoder {
    private static final long LOW_BYTES = 0x00FF00FF00FF00FFL;
    private static final long NOT_ASCII = 0xFF80FF80FF80FF80L;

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
                Words.putInt(out, at, (int) (pairs | (pairs >>> 16)));
                at += taken >> 1;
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

    /** Four code units, the first of them lowest. */
    private long fourUnits(byte[] data, int from) {
        long word = Words.get(data, from);
        return bigEndian ? ((word >>> 8) & LOW_BYTES) | ((word & LOW_BYTES) << 8) : word;
    }
}
