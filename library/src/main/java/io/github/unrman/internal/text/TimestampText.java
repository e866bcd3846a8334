package io.github.unrman.internal.text;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import java.time.LocalDate;
import java.time.Month;
import java.util.Arrays;

/** Writes {@code 2026-03-31 23:00:00.500}, with as many decimals as the column's unit has, and Z if it is in UTC. */
final class TimestampText implements ValueText {
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int DAYS_PER_4_YEARS = 1461;

    // From 1904 to 2099 every fourth year is a leap year, so one table of four years serves them all.
    private static final int FIRST_YEAR = 1904;
    private static final int FIRST_DAY = -24_107;
    private static final int CYCLES = 49;

    /** The two characters of each number below 100. */
    private static final long[] PAIRS = new long[100];

    private static final long[] YEARS = new long[4 * CYCLES];
    /** For each day of four years: {@code -01-01} and on, and in the top byte which of the years it is in. */
    private static final long[] DAYS = new long[DAYS_PER_4_YEARS];

    static {
        Arrays.setAll(PAIRS, i -> Digits.eight(i) >>> 48);
        Arrays.setAll(YEARS, i -> Digits.eight(FIRST_YEAR + i) >>> 32);
        for (int month = 0, at = 0; month < 48; month++) {
            int length = Month.of(month % 12 + 1).length(month < 12);
            for (int day = 1; day <= length; day++) {
                DAYS[at++] = monthAndDay(month % 12 + 1, day) | (long) (month / 12) << 56;
            }
        }
    }

    private static final long MIDNIGHT = time(0);

    private final int perSecond;
    private final int decimals;
    private final boolean utc;
    private final long separator;

    TimestampText(Column column, char separator) {
        ColumnType.Timestamp type = (ColumnType.Timestamp) column.type();
        boolean wholeSeconds = column.oracleType().kind() == OracleType.Kind.DATE
                || column.oracleType().scale() == 0;
        perSecond = type.unit().perSecond();
        decimals = wholeSeconds ? 0 : Integer.toString(perSecond).length() - 1;
        utc = type.utc();
        this.separator = separator;
    }

    @Override
    public void append(ColumnVector vector, int row, TextBuffer out) {
        long ticks = ((LongVector) vector).values()[row];
        // Division by a constant is several times faster.
        long seconds = perSecond == 1_000
                ? floorDiv(ticks, 1_000)
                : perSecond == 1_000_000 ? floorDiv(ticks, 1_000_000) : floorDiv(ticks, 1_000_000_000);
        long day = floorDiv(seconds, SECONDS_PER_DAY);
        int second = (int) (seconds - day * SECONDS_PER_DAY);
        long monthAndDay = day >= FIRST_DAY && day < FIRST_DAY + CYCLES * DAYS_PER_4_YEARS
                ? usualYear((int) day - FIRST_DAY, out)
                : anyYear(day, out);
        byte[] text = out.room(2 * Long.BYTES);
        int at = out.end();
        ByteWords.put(text, at, monthAndDay | (separator << 48));
        ByteWords.put(text, at + 7, second == 0 ? MIDNIGHT : time(second));
        out.moveTo(at + 15);
        long fraction = ticks - seconds * perSecond;
        if (decimals > 0 || fraction != 0) {
            out.put('.');
            Digits.padded(
                    fraction,
                    decimals > 0 ? decimals : Integer.toString(perSecond).length() - 1,
                    out);
        }
        if (utc) {
            out.put('Z');
        }
    }

    /** With no branch, unlike the JDK's. */
    private static long floorDiv(long value, long divisor) {
        long sign = value >> 63;
        return ((value ^ sign) / divisor) ^ sign;
    }

    /** Writes a day's year, and gives its month and day in the low six bytes. */
    private static long usualYear(int sinceFirst, TextBuffer out) {
        int cycle = sinceFirst / DAYS_PER_4_YEARS;
        long day = DAYS[sinceFirst - cycle * DAYS_PER_4_YEARS];
        out.putWord(YEARS[4 * cycle + (int) (day >>> 56)], 4);
        return day;
    }

    private static long anyYear(long epochDay, TextBuffer out) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        if (date.getYear() < 0) {
            out.put('-');
        }
        Digits.padded(Math.abs(date.getYear()), 4, out);
        return monthAndDay(date.getMonthValue(), date.getDayOfMonth());
    }

    private static long monthAndDay(int month, int day) {
        return '-' | (PAIRS[month] << 8) | ((long) '-' << 24) | (PAIRS[day] << 32);
    }

    private static long time(int second) {
        int minute = second / 60;
        int hour = second / 3600;
        long colons = ((long) ':' << 16) | ((long) ':' << 40);
        return PAIRS[hour] | (PAIRS[minute - 60 * hour] << 24) | (PAIRS[second - 60 * minute] << 48) | colons;
    }
}
