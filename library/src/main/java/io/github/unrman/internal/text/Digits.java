package io.github.unrman.internal.text;

import io.github.unrman.model.ByteWords;

/** Writes integers and decimals in full. */
final class Digits {
    /** The most that a short decimal takes. */
    static final int SHORT_BYTES = 9;

    private static final int GROUP = 8;
    private static final long GROUP_LIMIT = 100_000_000;
    private static final long ZEROS = 0x3030303030303030L;
    private static final long LOW_HALF = 0xFFFFFFFFL;

    /** The four digits of each number below 10,000, one to a byte and the first lowest. */
    private static final int[] FOURS = new int[10_000];

    static {
        for (int i = 1; i < FOURS.length; i++) {
            FOURS[i] = FOURS[i / 10] >>> Byte.SIZE | (i % 10) << 24;
        }
    }

    private Digits() {}

    /** The same for the eight digits of a number below 10^8. */
    private static long spread(long value) {
        int upper = (int) ((value * 109_951_163) >>> 40); // Divides by 10,000.
        return FOURS[upper] | (long) FOURS[(int) value - upper * 10_000] << 32;
    }

    /** The eight characters of a number below 10^8, as a word. */
    static long eight(long value) {
        return spread(value) | ZEROS;
    }

    /** Writes a number that is not negative, with leading zeros up to a width of at least 1. */
    static void padded(long value, int width, TextBuffer out) {
        if (value >= GROUP_LIMIT || width > GROUP) {
            padded(value / GROUP_LIMIT, Math.max(1, width - GROUP), out);
            out.putWord(eight(value % GROUP_LIMIT), GROUP);
        } else {
            long digits = spread(value);
            int dropped = Math.min(Long.numberOfTrailingZeros(digits) / Byte.SIZE, GROUP - width);
            out.putWord((digits | ZEROS) >>> (dropped * Byte.SIZE), GROUP - dropped);
        }
    }

    static void decimal(long unscaled, int scale, TextBuffer out) {
        if (isShort(unscaled, scale)) {
            out.moveTo(shortDecimal(unscaled, scale, out.room(SHORT_BYTES), out.end()));
        } else {
            signed(unscaled, scale, out);
        }
    }

    private static void signed(long unscaled, int scale, TextBuffer out) {
        if (unscaled == Long.MIN_VALUE) {
            wide(-1, unscaled, scale, out);
        } else if (unscaled < 0) {
            out.put('-');
            decimal(-unscaled, scale, out);
        } else {
            padded(unscaled, scale + 1, out);
            point(scale, out);
        }
    }

    static boolean isShort(long unscaled, int scale) {
        return unscaled >= 0 && unscaled < GROUP_LIMIT && scale < GROUP;
    }

    /** Most numbers are this short, and get their point with no byte moved. Tells where the text ends. */
    static int shortDecimal(long unscaled, int scale, byte[] out, int at) {
        long digits = spread(unscaled);
        int whole = GROUP - scale;
        int droppedBits = Long.numberOfTrailingZeros(digits | 1L << ((whole - 1) * Byte.SIZE)) & -Byte.SIZE;
        ByteWords.put(out, at, (digits | ZEROS) >>> droppedBits);
        int end = at + whole - (droppedBits >> 3);
        return scale == 0 ? end : fraction(digits | ZEROS, scale, out, end);
    }

    private static int fraction(long text, int scale, byte[] out, int at) {
        ByteWords.put(out, at, '.' | (text >>> ((GROUP - scale) * Byte.SIZE) << Byte.SIZE));
        return at + 1 + scale;
    }

    /** Of an unscaled number in 128-bit two's complement. */
    static void decimal(long high, long low, int scale, TextBuffer out) {
        if (high == low >> 63) {
            decimal(low, scale, out);
        } else {
            wide(high, low, scale, out);
        }
    }

    private static void wide(long high, long low, int scale, TextBuffer out) {
        if (high < 0) {
            out.put('-');
            magnitude(low == 0 ? -high : ~high, -low, scale + 1, out);
        } else {
            magnitude(high, low, scale + 1, out);
        }
        point(scale, out);
    }

    /** Long division by 10^8, 32 bits at a time. */
    private static void magnitude(long high, long low, int width, TextBuffer out) {
        if (high == 0 && low >= 0) {
            padded(low, Math.max(1, width), out);
            return;
        }
        long upper = ((high % GROUP_LIMIT) << 32) | (low >>> 32);
        long lower = ((upper % GROUP_LIMIT) << 32) | (low & LOW_HALF);
        magnitude(high / GROUP_LIMIT, ((upper / GROUP_LIMIT) << 32) | (lower / GROUP_LIMIT), width - GROUP, out);
        out.putWord(eight(lower % GROUP_LIMIT), GROUP);
    }

    /** Puts a point before the last digits. */
    private static void point(int scale, TextBuffer out) {
        if (scale > 0) {
            byte[] text = out.room(1);
            int end = out.end();
            for (int at = end; at > end - scale; at--) {
                text[at] = text[at - 1];
            }
            text[end - scale] = '.';
            out.moveTo(end + 1);
        }
    }
}
