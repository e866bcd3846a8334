package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * The stored form of NUMBER: a byte of sign and exponent, then up to 20 digits in base 100, the first and last not zero.
 * A negative number is complemented, and ends in a terminator if there is room. Reads may pass the end of a value by
 * {@link ValueDecoder#SLACK}.
 */
public final class StoredNumber {
    /** The digit count of bytes that are not a finite number. */
    public static final int MALFORMED = -1;

    static final int WORD_DIGITS = Long.BYTES;

    /** The first byte of a number from 1 to 99. */
    static final int UNITS_BYTE = 0xC1;

    /** Makes any exponent one that {@link #powerOfTen} takes. Beyond 18, it gives 0. */
    static final int POWER_MASK = 31;

    private static final int MAX_DIGITS = 20;
    private static final byte ZERO = (byte) 0x80;
    private static final int EXPONENT_BIAS = 65;
    private static final int TERMINATOR = 102;
    private static final long[] POWERS = new long[POWER_MASK + 1];

    static {
        POWERS[0] = 1;
        for (int i = 1; i <= ColumnType.Decimal.MAX_LONG_PRECISION; i++) {
            POWERS[i] = POWERS[i - 1] * 10;
        }
    }

    private StoredNumber() {}

    /** How many base-100 digits a value has: none for zero, or {@link #MALFORMED}. */
    public static int digitCount(byte[] data, int offset, int length) {
        int count = framedDigits(data, offset, length);
        if (count <= 0) {
            return count;
        }
        // Three words cover any value. They may overlap, which costs less than a loop.
        int sign = sign(data[offset]);
        int taken = Math.min(count, WORD_DIGITS);
        long first = digitWord(data, offset + 1, taken, sign);
        long last = first;
        if (count > WORD_DIGITS) {
            last = digitWord(data, offset + 1 + count - WORD_DIGITS, WORD_DIGITS, sign);
            if (!inRange(last)
                    || !inRange(digitWord(data, offset + 1 + (count - WORD_DIGITS) / 2, WORD_DIGITS, sign))) {
                return MALFORMED;
            }
        }
        return inRange(first) && first >>> (Byte.SIZE * (taken - 1)) != 0 && (last & 0xFF) != 0 ? count : MALFORMED;
    }

    /** Decimal digits before the point of a value that is not zero; less than none if zeros follow the point. */
    public static int integerDigits(byte[] data, int offset) {
        return 2 * exponent(data[offset]) + (digit(data, offset, 0) < 10 ? 1 : 2);
    }

    /** Decimal digits after the point of a value that is not zero; less than none if zeros precede the point. */
    public static int fractionDigits(byte[] data, int offset, int count) {
        return 2 * (count - 1 - exponent(data[offset])) - (digit(data, offset, count - 1) % 10 == 0 ? 1 : 0);
    }

    /** The digit count that the length and terminator imply, without a look at the digits. */
    static int framedDigits(byte[] data, int offset, int length) {
        if (length < 2 || length > MAX_DIGITS + 1) {
            return length == 1 && data[offset] == ZERO ? 0 : MALFORMED;
        }
        int sign = sign(data[offset]);
        int unterminated = sign & (data[offset + length - 1] ^ TERMINATOR);
        if (unterminated != 0) {
            return length == MAX_DIGITS + 1 ? MAX_DIGITS : MALFORMED;
        }
        int count = length - 1 + sign;
        return count == 0 ? MALFORMED : count;
    }

    /** All ones for a negative number, and otherwise zero. */
    static int sign(byte first) {
        return ~first >> 7;
    }

    /** The power of 100 of the first digit. */
    static int exponent(byte first) {
        return ((first ^ sign(first)) & 0x7F) - EXPONENT_BIAS;
    }

    static int digit(byte[] data, int offset, int index) {
        int sign = sign(data[offset]);
        return (data[offset + 1 + index] ^ sign) - 1 + (sign & (TERMINATOR + 1));
    }

    /** One to eight digits, one to a byte, the last of them lowest. */
    static long digitWord(byte[] data, int at, int count, int sign) {
        int unused = Long.SIZE - Byte.SIZE * count;
        long digits = ((ByteWords.bigEndian(data, at) >>> unused) ^ sign) - sign;
        return digits + ((ByteWords.ONES >>> unused) * ((sign & TERMINATOR) - 1));
    }

    /** The same of a positive number that is all in this big-endian word. */
    static long positiveDigits(long stored, int length) {
        int unused = Long.SIZE - Byte.SIZE * length;
        return ((stored & (-1L >>> Byte.SIZE)) >>> unused) - (ByteWords.ONES >>> Byte.SIZE >>> unused);
    }

    /** Negative if one of those digits is out of range, or the first or last is zero. */
    static long positiveFaults(long stored, long digits) {
        return -(outOfRange(digits) >>> 1) | (((stored >>> 48) & 0xFF) - 2) | ((digits & 0xFF) - 1);
    }

    static boolean inRange(long digitWord) {
        return outOfRange(digitWord) == 0;
    }

    private static long outOfRange(long digitWord) {
        return (digitWord | (digitWord + (128 - 100) * ByteWords.ONES)) & ByteWords.TOP_BITS;
    }

    static long valueOf(long digitWord) {
        long pairs = (digitWord & 0x00FF00FF00FF00FFL) + ((digitWord >>> 8) & 0x00FF00FF00FF00FFL) * 100;
        long quads = (pairs & 0x0000FFFF0000FFFFL) + ((pairs >>> 16) & 0x0000FFFF0000FFFFL) * 10_000;
        return (quads & 0xFFFFFFFFL) + (quads >>> 32) * 100_000_000;
    }

    static long powerOfTen(int exponent) {
        return POWERS[exponent];
    }

    /** A well-formed value with no trailing zeros in its fraction, and a scale that is not negative. */
    static BigDecimal toBigDecimal(byte[] data, int offset, int count) {
        if (count == 0) {
            return BigDecimal.ZERO;
        }
        int sign = sign(data[offset]);
        BigInteger digits = BigInteger.ZERO;
        for (int i = 0; i < count; i += WORD_DIGITS) {
            int taken = Math.min(count - i, WORD_DIGITS);
            digits = digits.multiply(BigInteger.valueOf(POWERS[2 * taken]))
                    .add(BigInteger.valueOf(valueOf(digitWord(data, offset + 1 + i, taken, sign))));
        }
        return new BigDecimal(sign == 0 ? digits : digits.negate(), 2 * (count - 1 - exponent(data[offset])))
                .setScale(Math.max(0, fractionDigits(data, offset, count)));
    }

    /** Why a value is bad: it is malformed, or else the type that it is written as cannot hold it. */
    static UnreadableValue fault(byte[] data, int offset, int length, ColumnType type) {
        int count = digitCount(data, offset, length);
        if (count != MALFORMED) {
            return new UnreadableValue(
                    "is " + toBigDecimal(data, offset, count) + ", which " + type + " cannot hold exactly",
                    Remedy.use(Setting.COLUMN_TYPE, "NAME=text", "to keep every digit"));
        }
        return infinity(data, offset, length) == 0
                ? new UnreadableValue("is not a NUMBER")
                : new UnreadableValue(
                        "is an infinite NUMBER", Remedy.use(Setting.COLUMN_TYPE, "NAME=text", "to keep it"));
    }

    /** 1 or -1 for an infinite value, and otherwise 0. */
    static int infinity(byte[] data, int offset, int length) {
        return length == 1 && data[offset] == 0
                ? -1
                : length == 2 && data[offset] == -1 && data[offset + 1] == 101 ? 1 : 0;
    }
}
