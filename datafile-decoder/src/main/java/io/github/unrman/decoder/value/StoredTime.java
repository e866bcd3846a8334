package io.github.unrman.decoder.value;

/**
 * The stored form of DATE and the timestamps: century and year plus 100, month, day, then hour, minute and second plus
 * 1; then nanoseconds and a zone. The calendar fields are kept as they are, and counted by the ISO calendar.
 */
public final class StoredTime {
    public static final int DATE_LENGTH = 7;
    public static final int TIMESTAMP_LENGTH = 11;
    public static final int ZONED_LENGTH = 13;
    public static final long MALFORMED = Long.MIN_VALUE;

    private static final int NANOS_PER_SECOND = 1_000_000_000;
    private static final int FIRST_YEAR = -4712;
    private static final int LAST_YEAR = 9999;
    private static final int CYCLE_YEARS = 400;
    private static final int CYCLE_DAYS = 146_097;
    private static final int CYCLES_BEFORE_YEAR_0 = 12;
    private static final int DAYS_TO_1970 = 719_528 + CYCLES_BEFORE_YEAR_0 * CYCLE_DAYS;
    private static final int LENGTH_BITS = 5;

    /** By year of the 400-year cycle and month: the day of the cycle that it starts on, and its length. */
    private static final int[] MONTHS = months();

    private StoredTime() {}

    /** The seconds since 1970 of the first seven bytes, or {@link #MALFORMED}. */
    public static long epochSecond(byte[] data, int offset) {
        long word = Words.bigEndian(data, offset);
        int century = (int) (word >>> 56) - 100;
        int yearOfCentury = ((int) (word >>> 48) & 0xFF) - 100;
        int month = (int) (word >>> 40) & 0xFF;
        int day = ((int) (word >>> 32) & 0xFF) - 1;
        int clock = ((int) word >>> 8) - 0x010101;
        int year = century * 100 + yearOfCentury;
        if ((century | yearOfCentury | (year - 1)) < 0) {
            if (century > 0 || yearOfCentury > 0 || yearOfCentury < -99 || year == 0 || year < FIRST_YEAR) {
                return MALFORMED;
            }
            year++; // Oracle has no year 0
        }
        int years = year + CYCLES_BEFORE_YEAR_0 * CYCLE_YEARS;
        int cycles = years / CYCLE_YEARS;
        int entry = MONTHS[((years - cycles * CYCLE_YEARS) << 4) | (month & 15)];
        int lastDay = (entry & ((1 << LENGTH_BITS) - 1)) - 1;
        int clockOverflow = (clock | (clock + 0x684444)) & 0x808080; // 104 and 68 take 24 and 60 to 128
        if ((day | (lastDay - day) | (12 - month) | (99 - yearOfCentury) | (LAST_YEAR - year) | -clockOverflow) < 0) {
            return MALFORMED;
        }
        long days = (long) cycles * CYCLE_DAYS + (entry >>> LENGTH_BITS) + day - DAYS_TO_1970;
        return days * 86_400 + (clock >>> 16) * 3600L + ((clock >>> 8) & 0xFF) * 60L + (clock & 0xFF);
    }

    /** The fraction of a value of a valid length, or a negative number if it is malformed. */
    public static int nanos(byte[] data, int offset, int length) {
        int nanos = Words.bigEndianInt(data, offset + DATE_LENGTH) & ((DATE_LENGTH - length) >> 31);
        return nanos < NANOS_PER_SECOND ? nanos : -1;
    }

    /** Whether the last two bytes of a zoned value are a region or an offset. */
    public static boolean hasZone(byte[] data, int offset) {
        int hours = data[offset + TIMESTAMP_LENGTH];
        int minutes = data[offset + TIMESTAMP_LENGTH + 1];
        return hours < 0 || (Math.abs(hours - 20) <= 15 && Math.abs(minutes - 60) < 60);
    }

    /** The offset of a zoned value; none for a region, whose rules only the database has. */
    static int offsetMinutes(byte[] data, int offset) {
        int hours = data[offset + TIMESTAMP_LENGTH];
        return hours < 0 ? 0 : (hours - 20) * 60 + data[offset + TIMESTAMP_LENGTH + 1] - 60;
    }

    /** Whether a long can count the nanoseconds to this moment. */
    public static boolean fitsNanos(long second, int nanos) {
        long last = Long.MAX_VALUE / NANOS_PER_SECOND;
        if (second >= -last && second < last) {
            return true;
        }
        long wrapped = second * NANOS_PER_SECOND + nanos;
        return (second == last && wrapped > 0) || (second == -last - 1 && wrapped < 0);
    }

    private static int[] months() {
        int[] lengths = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
        int[] months = new int[CYCLE_YEARS << 4];
        int day = 0;
        for (int year = 0; year < CYCLE_YEARS; year++) {
            lengths[1] = year % 4 == 0 && (year % 100 != 0 || year == 0) ? 29 : 28;
            for (int month = 0; month < lengths.length; month++) {
                months[(year << 4) + month + 1] = (day << LENGTH_BITS) | lengths[month];
                day += lengths[month];
            }
        }
        return months;
    }
}
