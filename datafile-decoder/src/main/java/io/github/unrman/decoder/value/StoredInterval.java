package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;

/**
 * The stored forms of the intervals, and their text as ISO 8601 durations. Years, days and nanoseconds are four bytes
 * plus 2^31, the other parts one byte plus 60, and every part carries the sign.
 */
public final class StoredInterval {
    public static final int YEAR_TO_MONTH_LENGTH = 5;
    public static final int DAY_TO_SECOND_LENGTH = 11;

    private static final int MAX_NINE_DIGITS = 999_999_999;

    private StoredInterval() {}

    public static boolean isYearToMonth(byte[] data, int offset, int length) {
        int sign = sign(wide(data, offset) | narrow(data, offset + 4));
        return length == YEAR_TO_MONTH_LENGTH
                && within(sign * wide(data, offset), MAX_NINE_DIGITS)
                && within(sign * narrow(data, offset + 4), 11);
    }

    public static boolean isDayToSecond(byte[] data, int offset, int length) {
        int sign = signOfDayToSecond(data, offset);
        return length == DAY_TO_SECOND_LENGTH
                && within(sign * wide(data, offset), MAX_NINE_DIGITS)
                && within(sign * narrow(data, offset + 4), 23)
                && within(sign * narrow(data, offset + 5), 59)
                && within(sign * narrow(data, offset + 6), 59)
                && within(sign * wide(data, offset + 7), MAX_NINE_DIGITS);
    }

    /** The years or days of an interval. */
    public static int leading(byte[] data, int offset) {
        return wide(data, offset);
    }

    static void renderYearToMonth(byte[] data, int offset, int length, TextOutput out) {
        if (!isYearToMonth(data, offset, length)) {
            throw new UnreadableValue("is not an INTERVAL YEAR TO MONTH");
        }
        int years = wide(data, offset);
        int months = narrow(data, offset + 4);
        out.put((years | months) < 0 ? "-P" : "P");
        if (years != 0 || months == 0) {
            out.digits(Math.abs(years), 1).put('Y');
        }
        part(months, 'M', out);
    }

    static void renderDayToSecond(byte[] data, int offset, int length, TextOutput out) {
        if (!isDayToSecond(data, offset, length)) {
            throw new UnreadableValue("is not an INTERVAL DAY TO SECOND");
        }
        int days = wide(data, offset);
        int hours = narrow(data, offset + 4);
        int minutes = narrow(data, offset + 5);
        int seconds = narrow(data, offset + 6);
        int nanos = wide(data, offset + 7);
        out.put(signOfDayToSecond(data, offset) < 0 ? "-P" : "P");
        if ((hours | minutes | seconds | nanos) == 0) {
            out.digits(Math.abs(days), 1).put('D');
            return;
        }
        part(days, 'D', out);
        out.put('T');
        part(hours, 'H', out);
        part(minutes, 'M', out);
        if (nanos == 0) {
            part(seconds, 'S', out);
        } else {
            out.digits(Math.abs(seconds), 1).fraction(Math.abs(nanos));
            out.put('S');
        }
    }

    private static void part(int value, char unit, TextOutput out) {
        if (value != 0) {
            out.digits(Math.abs(value), 1).put(unit);
        }
    }

    private static int signOfDayToSecond(byte[] data, int offset) {
        return sign(wide(data, offset)
                | narrow(data, offset + 4)
                | narrow(data, offset + 5)
                | narrow(data, offset + 6)
                | wide(data, offset + 7));
    }

    private static int sign(int parts) {
        return (parts >> 31) | 1;
    }

    private static boolean within(int part, int max) {
        return part >= 0 && part <= max;
    }

    private static int wide(byte[] data, int at) {
        return ByteWords.bigEndianInt(data, at) ^ Integer.MIN_VALUE;
    }

    private static int narrow(byte[] data, int at) {
        return (data[at] & 0xFF) - 60;
    }
}
