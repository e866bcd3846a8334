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
    private static final long TWO_DIGITS = 0xFFFF;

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
        int second = (int) (seconds - (long) days * SECONDS_PER_DAY);
        long time = Digits.eight(second / 3600 * 10_000L + second / 60 % 60 * 100L + second % 60);
        out.putWord(
                pair(time, 1) | ((long) ':' << 16) | (pair(time, 2) << 24) | ((long) ':' << 40) | (pair(time, 3) << 48),
                8);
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
        int era = Math.floorDiv(epochDay + DAYS_FROM_MARCH_OF_YEAR_0, DAYS_PER_400_YEARS);
        int dayOfEra = epochDay + DAYS_FROM_MARCH_OF_YEAR_0 - era * DAYS_PER_400_YEARS;
        int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365;
        int dayOfYear = dayOfEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100);
        int fromMarch = (5 * dayOfYear + 2) / 153;
        int day = dayOfYear - (153 * fromMarch + 2) / 5 + 1;
        int month = fromMarch < 10 ? fromMarch + 3 : fromMarch - 9;
        int year = era * 400 + yearOfEra + (month <= 2 ? 1 : 0);
        if (year < 0) {
            out.put('-');
        }
        if (year > 9999) {
            Digits.padded(year / 10_000, 1, out);
        }
        long date = Digits.eight(Math.abs(year) % 10_000 * 10_000L + month * 100L + day);
        out.putWord(date, 4);
        out.putWord('-' | (pair(date, 2) << 8) | ((long) '-' << 24) | (pair(date, 3) << 32) | (separator << 48), 7);
    }

    private static long pair(long digits, int place) {
        return (digits >>> (16 * place)) & TWO_DIGITS;
    }
}
