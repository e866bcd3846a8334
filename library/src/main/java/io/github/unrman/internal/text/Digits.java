package io.github.unrman.internal.text;

/** Writes integers and decimals in full. */
final class Digits {
    private static final int GROUP = 8;
    private static final long GROUP_LIMIT = 100_000_000;
    private static final long ZEROS = 0x3030303030303030L;
    private static final long LOW_HALF = 0xFFFFFFFFL;

    private Digits() {}

    /** The eight digits of a number below 10^8, one to a byte and the first lowest, by halving all lanes at once. */
    private static long spread(long value) {
        long upper = (value * 109_951_163) >>> 40;
        long fours = upper | ((value - upper * 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long twos = hundreds | ((fours - hundreds * 100) << 16);
        long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | ((twos - tens * 10) << 8);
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
        if (unscaled == Long.MIN_VALUE) {
            wide(-1, unscaled, scale, out);
            return;
        }
        if (unscaled < 0) {
            out.put('-');
        }
        long magnitude = Math.abs(unscaled);
        if (magnitude < GROUP_LIMIT && scale < GROUP) {
            oneGroup(spread(magnitude), scale, out);
        } else {
            padded(magnitude, scale + 1, out);
            point(scale, out);
        }
    }

    /** Most numbers are this short, and get their point with no byte moved. */
    private static void oneGroup(long digits, int scale, TextBuffer out) {
        int whole = GROUP - scale;
        int dropped = Long.numberOfTrailingZeros(digits | 1L << ((whole - 1) * Byte.SIZE)) >>> 3;
        long text = digits | ZEROS;
        out.putWord(text >>> (dropped * Byte.SIZE), whole - dropped);
        if (scale > 0) {
            out.putWord('.' | (text >>> (whole * Byte.SIZE) << Byte.SIZE), scale + 1);
        }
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
