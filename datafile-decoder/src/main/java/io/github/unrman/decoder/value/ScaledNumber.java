package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.ColumnType;

/** Reads a stored NUMBER as an exact count of units of its last decimal place. */
final class ScaledNumber {
    /** What {@link #readShort} gives for a value that it leaves to {@link #read}. */
    static final long NOT_SHORT = Long.MIN_VALUE;

    private static final int LONG_DIGITS = ColumnType.Decimal.MAX_LONG_PRECISION;

    /** One more than eight digits can hold. */
    private static final long WORD_BASE = 10_000_000_000_000_000L;

    private final int precision;
    private final int scale;
    private long high;
    private long low;

    ScaledNumber(int precision, int scale) {
        this.precision = precision;
        this.scale = scale;
    }

    /**
     * The commonest case, with no branch on the digits: zero or a positive number that is stored in one to ten bytes.
     * It is negative for any other, and for some that {@link #readShort} can read.
     */
    static long readPositive(byte[] data, int offset, int length, int precision, int scale) {
        if (length > 0 && length <= Long.BYTES) {
            return readWord(ByteWords.bigEndian(data, offset), length, precision, scale);
        }
        return length > 0 && length <= Long.BYTES + 2 ? readTwoWords(data, offset, length, precision, scale) : -1;
    }

    private static long readWord(long stored, int length, int precision, int scale) {
        int first = (int) (stored >>> 56);
        long digits = StoredNumber.positiveDigits(stored, length);
        int zeros = zerosAfter(stored, length, scale);
        long faults = StoredNumber.positiveFaults(stored, digits);
        // Zero has no digits to be at fault, and no exponent.
        int notZero = -((first ^ 0x80) | (length - 1));
        return scaledOrNegative(StoredNumber.valueOf(digits), zeros, precision, faults) & (notZero >> 31);
    }

    /** The same for nine or ten bytes, as keys of 15 to 18 digits take. */
    private static long readTwoWords(byte[] data, int offset, int length, int precision, int scale) {
        long stored = ByteWords.bigEndian(data, offset);
        long head = StoredNumber.positiveDigits(stored, length - Long.BYTES);
        long rest = ByteWords.bigEndian(data, offset + length - Long.BYTES) - ByteWords.ONES;
        long faults = StoredNumber.positiveFaults(stored, rest) | (99 - head);
        return scaledOrNegative(
                head * WORD_BASE + StoredNumber.valueOf(rest), zerosAfter(stored, length, scale), precision, faults);
    }

    private static int zerosAfter(long stored, int length, int scale) {
        return 2 * ((int) (stored >>> 56) - StoredNumber.UNITS_BYTE + 2 - length) + scale;
    }

    private static long scaledOrNegative(long value, int zeros, int precision, long faults) {
        int room = precision - zeros;
        long misfit = faults | zeros | room | (StoredNumber.powerOfTen(room & StoredNumber.POWER_MASK) - 1 - value);
        return value * StoredNumber.powerOfTen(zeros & StoredNumber.POWER_MASK) | (misfit >> 63);
    }

    /** With no loop: a result of up to 18 decimal digits. */
    static long readShort(byte[] data, int offset, int length, int precision, int scale) {
        int count = StoredNumber.framedDigits(data, offset, length);
        if (count <= 0) {
            return count == 0 ? 0 : NOT_SHORT;
        }
        byte first = data[offset];
        int sign = StoredNumber.sign(first);
        long value = count <= StoredNumber.WORD_DIGITS
                ? oneWord(data, offset + 1, count, sign)
                : twoWords(data, offset + 1, count, sign);
        return scaled(value, places(first, count, scale), precision, sign);
    }

    /** How many zeros follow the stored digits in a count of the scale's units. */
    private static int places(byte first, int count, int scale) {
        return 2 * (StoredNumber.exponent(first) + 1 - count) + scale;
    }

    private static long scaled(long digits, int places, int precision, int sign) {
        boolean spareZero = places == -1 && digits % 10 == 0;
        long value = spareZero ? digits / 10 : digits;
        int zeros = spareZero ? 0 : places;
        if ((value | zeros | (precision - zeros)) < 0 || value >= StoredNumber.powerOfTen(precision - zeros)) {
            return NOT_SHORT;
        }
        return ((value * StoredNumber.powerOfTen(zeros)) ^ sign) - sign;
    }

    /** The digits as one number. It is negative, and no multiple of ten, if they are malformed. */
    private static long oneWord(byte[] data, int at, int count, int sign) {
        long digits = StoredNumber.digitWord(data, at, count, sign);
        boolean sound =
                StoredNumber.inRange(digits) && (digits & 0xFF) != 0 && digits >>> (Byte.SIZE * (count - 1)) != 0;
        return sound ? StoredNumber.valueOf(digits) : -1;
    }

    /** The same for more than eight digits, which also give a negative number if a long cannot hold them. */
    private static long twoWords(byte[] data, int at, int count, int sign) {
        int leading = count - StoredNumber.WORD_DIGITS;
        if (leading > 2) {
            return -1;
        }
        long head = StoredNumber.digitWord(data, at, leading, sign);
        long rest = StoredNumber.digitWord(data, at + leading, StoredNumber.WORD_DIGITS, sign);
        long top = (head >>> Byte.SIZE) * 100 + (head & 0xFF);
        boolean sound = StoredNumber.inRange(head)
                && StoredNumber.inRange(rest)
                && (rest & 0xFF) != 0
                && head >>> (Byte.SIZE * (leading - 1)) != 0;
        return sound && top < Long.MAX_VALUE / WORD_BASE ? top * WORD_BASE + StoredNumber.valueOf(rest) : -1;
    }

    /** Reads any value into {@link #high} and {@link #low}, unless it is malformed or does not fit. */
    boolean read(byte[] data, int offset, int length) {
        int count = StoredNumber.digitCount(data, offset, length);
        high = 0;
        low = 0;
        if (count <= 0) {
            return count == 0;
        }
        if (StoredNumber.fractionDigits(data, offset, count) > scale
                || StoredNumber.integerDigits(data, offset) > precision - scale) {
            return false;
        }
        int sign = StoredNumber.sign(data[offset]);
        int zeros = places(data[offset], count, scale);
        for (int i = 0; i < count; i += StoredNumber.WORD_DIGITS) {
            int taken = Math.min(count - i, StoredNumber.WORD_DIGITS);
            long value = StoredNumber.valueOf(StoredNumber.digitWord(data, offset + 1 + i, taken, sign));
            // With an odd scale, the last stored digit may end in a zero that lies beyond it.
            if (zeros < 0 && i + taken == count) {
                append(2 * taken - 1, value / 10);
            } else {
                append(2 * taken, value);
            }
        }
        for (; zeros > 0; zeros -= LONG_DIGITS) {
            append(Math.min(zeros, LONG_DIGITS), 0);
        }
        if (sign != 0) {
            high = low == 0 ? -high : ~high;
            low = -low;
        }
        return true;
    }

    long high() {
        return high;
    }

    long low() {
        return low;
    }

    boolean fitsLong() {
        return high == low >> 63;
    }

    private void append(int digits, long value) {
        long factor = StoredNumber.powerOfTen(digits);
        long product = low * factor;
        long sum = product + value;
        long carry = (product & ~sum) >>> 63;
        high = high * factor + Math.multiplyHigh(low, factor) + ((low >> 63) & factor) + carry;
        low = sum;
    }
}
