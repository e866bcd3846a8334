package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;

/** A character set of one byte to a character. */
final class SingleByte implements Transcoder {
    private static final int UNDEFINED = Integer.MIN_VALUE;

    /** By byte: up to three bytes of UTF-8, the first of them lowest, and their count in the top byte. */
    private final int[] table = new int[256];

    SingleByte(CodeChart chart) {
        byte[] utf8 = new byte[Integer.BYTES];
        for (int b = 0; b < table.length; b++) {
            int code = chart.codePoint(b, 1);
            int length = code == CodeChart.UNDEFINED ? 0 : Utf8.write(code, utf8, 0);
            table[b] = length == 0 ? UNDEFINED : (length << 24) | (ByteWords.getInt(utf8, 0) & 0xFFFFFF);
        }
    }

    @Override
    public int maxUtf8Length(int length) {
        return 3 * length;
    }

    @Override
    public int toUtf8(byte[] data, int offset, int length, byte[] out, int at) {
        int seen = 0;
        int end = offset + length;
        for (int from = offset; from < end; from += Long.BYTES) {
            int taken = Math.min(end - from, Long.BYTES);
            long word = ByteWords.get(data, from) & (-1L >>> (Long.SIZE - Byte.SIZE * taken));
            if ((word & ByteWords.TOP_BITS) == 0) {
                ByteWords.put(out, at, word);
                at += taken;
                continue;
            }
            // Eight steps every time, which is predictable; each zero past the end gives one byte to take back.
            for (int i = 0; i < Long.BYTES; i++, word >>>= 8) {
                int entry = table[(int) word & 0xFF];
                ByteWords.putInt(out, at, entry);
                at += (entry >>> 24) & 3;
                seen |= entry;
            }
            at -= Long.BYTES - taken;
        }
        return seen < 0 ? MALFORMED : at;
    }
}
