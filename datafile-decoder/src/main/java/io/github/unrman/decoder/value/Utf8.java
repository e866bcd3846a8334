package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;

/** AL32UTF8 and UTF8. Each is found holding the other's form of supplementary characters, so both forms are read. */
final class Utf8 implements Transcoder {
    // Each state of the validator is the position of its own six bits in an entry of NEXT.
    private static final int ERROR = 0;
    private static final int COMPLETE = 6;
    private static final int NEEDS_1 = 12;
    private static final int NEEDS_2 = 18;
    private static final int NEEDS_3 = 24;
    private static final int AFTER_E0 = 30;
    private static final int AFTER_ED = 36;
    private static final int AFTER_F0 = 42;
    private static final int AFTER_F4 = 48;
    private static final int STATE_MASK = 63;
    private static final long[] NEXT = new long[256];

    private static final int SURROGATE_PAIR_LENGTH = 6;

    static {
        allow(COMPLETE, 0x00, 0x7F, COMPLETE);
        allow(COMPLETE, 0xC2, 0xDF, NEEDS_1);
        allow(COMPLETE, 0xE0, 0xE0, AFTER_E0);
        allow(COMPLETE, 0xE1, 0xEC, NEEDS_2);
        allow(COMPLETE, 0xED, 0xED, AFTER_ED);
        allow(COMPLETE, 0xEE, 0xEF, NEEDS_2);
        allow(COMPLETE, 0xF0, 0xF0, AFTER_F0);
        allow(COMPLETE, 0xF1, 0xF3, NEEDS_3);
        allow(COMPLETE, 0xF4, 0xF4, AFTER_F4);
        allow(NEEDS_1, 0x80, 0xBF, COMPLETE);
        allow(NEEDS_2, 0x80, 0xBF, NEEDS_1);
        allow(NEEDS_3, 0x80, 0xBF, NEEDS_2);
        allow(AFTER_E0, 0xA0, 0xBF, NEEDS_1);
        allow(AFTER_ED, 0x80, 0x9F, NEEDS_1);
        allow(AFTER_F0, 0x90, 0xBF, NEEDS_2);
        allow(AFTER_F4, 0x80, 0x8F, NEEDS_2);
    }

    private static void allow(int state, int firstByte, int lastByte, int next) {
        for (int b = firstByte; b <= lastByte; b++) {
            NEXT[b] |= (long) next << state;
        }
    }

    static boolean isWellFormed(byte[] data, int from, int to) {
        long state = COMPLETE;
        for (int at = from; at < to; at++) {
            state = NEXT[data[at] & 0xFF] >>> state;
        }
        return (state & STATE_MASK) == COMPLETE;
    }

    static boolean isContinuation(byte b) {
        return (b & 0xC0) == 0x80;
    }

    /** Writes a code point, and up to three bytes past it. Gives its end. */
    static int write(int code, byte[] out, int at) {
        if (code < 0x80) {
            out[at] = (byte) code;
            return at + 1;
        }
        int last = code & 0x3F;
        if (code < 0x800) {
            ByteWords.putInt(out, at, 0x80C0 | (code >>> 6) | (last << 8));
            return at + 2;
        }
        int middle = (code >>> 6) & 0x3F;
        if (code < 0x10000) {
            ByteWords.putInt(out, at, 0x8080E0 | (code >>> 12) | (middle << 8) | (last << 16));
            return at + 3;
        }
        ByteWords.putInt(
                out, at, 0x808080F0 | (code >>> 18) | (((code >>> 12) & 0x3F) << 8) | (middle << 16) | (last << 24));
        return at + 4;
    }

    @Override
    public int maxUtf8Length(int length) {
        return length;
    }

    @Override
    public int toUtf8(byte[] data, int offset, int length, byte[] out, int at) {
        int end = offset + length;
        long state = COMPLETE;
        for (int from = offset; from < end; ) {
            byte b = data[from];
            if (b == (byte) 0xED
                    && (state & STATE_MASK) == COMPLETE
                    && end - from >= SURROGATE_PAIR_LENGTH
                    && isSurrogatePair(data, from)) {
                at = write(Character.toCodePoint(surrogate(data, from), surrogate(data, from + 3)), out, at);
                from += SURROGATE_PAIR_LENGTH;
            } else {
                state = NEXT[b & 0xFF] >>> state;
                if ((state & STATE_MASK) == ERROR) {
                    return MALFORMED;
                }
                out[at++] = b;
                from++;
            }
        }
        return (state & STATE_MASK) == COMPLETE ? at : MALFORMED;
    }

    private static boolean isSurrogatePair(byte[] data, int at) {
        return ((ByteWords.bigEndian(data, at) >>> 16) & 0xFFF0C0_FFF0C0L) == 0xEDA080_EDB080L;
    }

    private static char surrogate(byte[] data, int at) {
        return (char) (0xD000 | ((data[at + 1] & 0x3F) << 6) | (data[at + 2] & 0x3F));
    }
}
