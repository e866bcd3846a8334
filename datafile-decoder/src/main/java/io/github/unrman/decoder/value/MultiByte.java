package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;
import java.util.concurrent.atomic.AtomicLongArray;

/** An East Asian character set: ASCII, and sequences of up to four bytes whose length their start tells. */
final class MultiByte implements Transcoder {
    /** How a set tells the length of a sequence. */
    enum Form {
        DOUBLE_BYTE,
        SHIFT_JIS,
        EUC_JP,
        EUC_TW,
        GB18030;

        int length(int lead, int next) {
            return switch (this) {
                case DOUBLE_BYTE -> lead == 0x80 || lead == 0xFF ? 1 : 2;
                case SHIFT_JIS -> lead == 0x80 || (lead >= 0xA0 && lead <= 0xDF) || lead > 0xFC ? 1 : 2;
                case EUC_JP -> lead == 0x8F ? 3 : 2;
                case EUC_TW -> lead == 0x8E ? 4 : 2;
                case GB18030 -> lead == 0x80 || lead == 0xFF ? 1 : next >= '0' && next <= '9' ? 4 : 2;
            };
        }
    }

    private static final int SLOTS = 1 << 16;

    private final CodeChart chart;
    private final Form form;

    /**
     * Sequences with their code points, filled as they are met, so that a small job does not pay for the whole chart.
     * Two-byte sequences have the upper half to themselves, and longer ones share the lower.
     */
    private final AtomicLongArray known = new AtomicLongArray(SLOTS);

    MultiByte(CodeChart chart, Form form) {
        this.chart = chart;
        this.form = form;
    }

    @Override
    public int maxUtf8Length(int length) {
        return 3 * length;
    }

    @Override
    public int toUtf8(byte[] data, int offset, int length, byte[] out, int at) {
        int end = offset + length;
        for (int from = offset; from < end; ) {
            if (data[from] >= 0) {
                out[at++] = data[from++];
                continue;
            }
            int word = ByteWords.bigEndianInt(data, from);
            int size = form.length(word >>> 24, (word >>> 16) & 0xFF);
            from += size;
            int code = from > end ? CodeChart.UNDEFINED : codePoint(word >>> (Integer.SIZE - Byte.SIZE * size), size);
            if (code == CodeChart.UNDEFINED) {
                return MALFORMED;
            }
            at = Utf8.write(code, out, at);
        }
        return at;
    }

    private int codePoint(int sequence, int size) {
        int slot = size <= 2 ? sequence : (sequence * 0x9E3779B1) >>> 17;
        long entry = known.getOpaque(slot);
        if ((int) (entry >>> 32) != sequence) {
            entry = ((long) sequence << 32) | Integer.toUnsignedLong(chart.codePoint(sequence, size));
            known.setOpaque(slot, entry);
        }
        return (int) entry;
    }
}
