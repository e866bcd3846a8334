package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;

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
    private static final long LOWEST_FIELDS = 0x64_64_01_01_01_01_01L;

    /** For each field, 128 less the count of its values: adding it sets the top bit of one that is too large. */
    private static final long FIELD_HEADROOM = 0x1C_1C_74_61_68_44_44L;

    private static final int MAX_YEARS_BC = 4712;
    private static final int CYCLE_YEARS = 400;
    private static final int CYCLE_DAYS = 146_097;
    private static final int CYCLES_BC = 12;
    private static final int DAYS_TO_1970 = 719_528;
    private static final int LENGTH_BITS = 5;
    private static final int NO_DAY = Integer.MIN_VALUE;

    /** By year of the 400-year cycle and month: the day of the cycle that it starts on, and its length. */
    private static final int[] MONTHS = months();

    private StoredTime() {}

    /** The seconds since 1970 of the first seven bytes, or {@link #MALFORMED}. */
    public static long epochSecond(byte[] data, int offset) {
        long stored = ByteWords.bigEndian(data, offset) >>> 8;
        long second = ofCommonEra(stored);
        return second != MALFORMED ? second : beforeCommonEra(stored);
    }

    /** The same of seven bytes in a word, for the years from 1 only. In parts that are each short enough to be inlined. */
    static long ofCommonEra(long stored) {
        long fields = stored - LOWEST_FIELDS;
        if (((fields | (fields + FIELD_HEADROOM)) & ByteWords.TOP_BITS) != 0 || fields >>> 40 == 0) {
            return MALFORMED;
        }
        int day = epochDay((int) (fields >>> 24));
        return day == NO_DAY ? MALFORMED : day * 86_400L + secondOfDay((int) fields);
    }

    /** From the century, year, month and day, a byte each and counted from 0. */
    private static int epochDay(int fields) {
        int century = fields >>> 24;
        int month = MONTHS[((century & 3) * 100 + ((fields >>> 16) & 0xFF)) * 12 + ((fields >>> 8) & 0xFF)];
        int day = fields & 0xFF;
        return day >= (month & ((1 << LENGTH_BITS) - 1))
                ? NO_DAY
                : (century >> 2) * CYCLE_DAYS + (month >>> LENGTH_BITS) + day - DAYS_TO_1970;
    }

    private static int secondOfDay(int fields) {
        return ((fields >>> 16) & 0xFF) * 3600 + ((fields >>> 8) & 0xFF) * 60 + (fields & 0xFF);
    }

    /** Such a date is moved forward by whole cycles of the calendar. Oracle has no year 0, so 1 BC is the ISO year 0. */
    private static long beforeCommonEra(long stored) {
        long centuries = 100 - (stored >>> 48);
        long years = 100 - ((stored >>> 40) & 0xFF);
        long before = centuries * 100 + years;
        if (centuries < 0 || years < 0 || years > 99 || before == 0 || before > MAX_YEARS_BC) {
            return MALFORMED;
        }
        long moved = CYCLES_BC * CYCLE_YEARS + 1 - before;
        long second =
                ofCommonEra(((moved / 100 + 100) << 48) | ((moved % 100 + 100) << 40) | (stored & 0xFF_FFFF_FFFFL));
        return second == MALFORMED ? MALFORMED : second - 86_400L * CYCLES_BC * CYCLE_DAYS;
    }

    /** The fraction of a value of a valid length, or a negative number if it is malformed. */
    public static int nanos(byte[] data, int offset, int length) {
        int nanos = ByteWords.bigEndianInt(data, offset + DATE_LENGTH) & ((DATE_LENGTH - length) >> 31);
        return nanos < NANOS_PER_SECOND ? nanos : -1;
    }

    /** Whether the last two bytes of a zoned value are a region or an offset. */
    public static boolean hasZone(byte[] data, int offset) {
        int hours = data[offset + TIMESTAMP_LENGTH];
        int minutes = data[offset + TIMESTAMP_LENGTH + 1];
        return hours < 0 || (Math.abs(hours - 20) <= 15 && Math.abs(minutes - 60) < 60);
    }

    /** Oracle's number for the region of a zoned value, or -1 if it has an offset. */
    static int region(byte[] data, int offset) {
        int first = data[offset + TIMESTAMP_LENGTH];
        return first < 0 ? ((first & 0x7F) << 6) | ((data[offset + TIMESTAMP_LENGTH + 1] & 0xFF) >> 2) : -1;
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
        int[] months = new int[CYCLE_YEARS * 12];
        int day = 0;
        for (int year = 0; year < CYCLE_YEARS; year++) {
            lengths[1] = year % 4 == 0 && (year % 100 != 0 || year == 0) ? 29 : 28;
            for (int month = 0; month < lengths.length; month++) {
                months[year * 12 + month] = (day << LENGTH_BITS) | lengths[month];
                day += lengths[month];
            }
        }
        return months;
    }
}
