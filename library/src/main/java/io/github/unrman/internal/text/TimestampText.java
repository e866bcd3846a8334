package io.github.unrman.internal.text;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;

/** Writes {@code 2026-03-31 23:00:00.500}, with as many decimals as the column's unit has, and Z if it is in UTC. */
final class TimestampText implements ValueText {
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int DAYS_PER_400_YEARS = 146_097;
    private static final int DAYS_FROM_MARCH_OF_YEAR_0 = 719_468;
    private static final int DAYS_PER_4_YEARS = 1461;
    private static final int DAYS_FROM_MARCH_TO_JANUARY = 306;

    /** Days are counted from this many cycles of 400 years before year 0, so that none is negative. */
    private static final long CYCLES_BEFORE = 15_000;

    /** The two characters of each number below 100. */
    private static final long[] PAIRS = new long[100];

    /** {@code -03-01} and on, by the days since the first of March. */
    private static final long[] DAYS = new long[366];

    static {
        for (int i = 0; i < PAIRS.length; i++) {
            PAIRS[i] = Digits.eight(i) >>> 48;
        }
        for (int i = 0; i < DAYS.length; i++) {
            int fromMarch = (5 * i + 2) / 153;
            int day = i - (153 * fromMarch + 2) / 5 + 1;
            DAYS[i] = '-' | (PAIRS[(fromMarch + 2) % 12 + 1] << 8) | ((long) '-' << 24) | (PAIRS[day] << 32);
        }
    }

    private final TimestampUnit unit;
    private final int decimals;
    private final boolean utc;
    private final long separator;

    TimestampText(Column column, char separator) {
        ColumnType.Timestamp type = (ColumnType.Timestamp) column.type();
        boolean wholeSeconds = column.oracleType().kind() == OracleType.Kind.DATE
                || column.oracleType().scale() == 0;
        unit = type.unit();
        decimals = wholeSeconds ? 0 : Integer.toString(unit.perSecond()).length() - 1;
        utc = type.utc();
        this.separator = separator;
    }

    @Override
    public void append(ColumnVector vector, int row, TextBuffer out) {
        long ticks = ((LongVector) vector).values()[row];
        // Division by a constant is several times faster.
        long seconds = switch (unit) {
            case MILLIS -> Math.floorDiv(ticks, 1_000L);
            case MICROS -> Math.floorDiv(ticks, 1_000_000L);
            case NANOS -> Math.floorDiv(ticks, 1_000_000_000L);
        };
        int days = (int) Math.floorDiv(seconds, SECONDS_PER_DAY);
        date(days, out);
        time((int) (seconds - (long) days * SECONDS_PER_DAY), out);
        long fraction = ticks - seconds * unit.perSecond();
        if (decimals > 0 || fraction != 0) {
            out.put('.');
            Digits.padded(
                    fraction,
                    decimals > 0 ? decimals : Integer.toString(unit.perSecond()).length() - 1,
                    out);
        }
        if (utc) {
            out.put('Z');
        }
    }

    /** Years are counted from March, so that the leap day is the last. */
    private void date(int epochDay, TextBuffer out) {
        long quarterDays = 4 * (epochDay + CYCLES_BEFORE * DAYS_PER_400_YEARS + DAYS_FROM_MARCH_OF_YEAR_0) + 3;
        long century = quarterDays / DAYS_PER_400_YEARS;
        int ofCentury = (int) (quarterDays - century * DAYS_PER_400_YEARS) | 3;
        int yearOfCentury = ofCentury / DAYS_PER_4_YEARS;
        int dayOfYear = (ofCentury - yearOfCentury * DAYS_PER_4_YEARS) >> 2;
        int pastNewYear = (DAYS_FROM_MARCH_TO_JANUARY - 1 - dayOfYear) >>> 31;
        year((int) (century - 4 * CYCLES_BEFORE) * 100 + yearOfCentury + pastNewYear, out);
        out.putWord(DAYS[dayOfYear] | (separator << 48), 7);
    }

    private static void year(int year, TextBuffer out) {
        if (year >= 0 && year <= 9999) {
            out.putWord(PAIRS[year / 100] | (PAIRS[year % 100] << 16), 4);
            return;
        }
        if (year < 0) {
            out.put('-');
        }
        Digits.padded(Math.abs(year), 4, out);
    }

    private static void time(int second, TextBuffer out) {
        int minute = second / 60;
        int hour = second / 3600;
        long colons = ((long) ':' << 16) | ((long) ':' << 40);
        out.putWord(PAIRS[hour] | (PAIRS[minute - 60 * hour] << 24) | (PAIRS[second - 60 * minute] << 48) | colons, 8);
    }
}
