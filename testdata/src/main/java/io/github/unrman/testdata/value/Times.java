package io.github.unrman.testdata.value;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.Locale;
import oracle.sql.INTERVALDS;
import oracle.sql.INTERVALYM;
import oracle.sql.TIMESTAMP;
import oracle.sql.TIMESTAMPTZ;

/** Timestamps and intervals. */
final class Times {
    private static final int DATE_BYTES = 7;

    private Times() {}

    static LocalDateTime local(Object value) {
        if (value instanceof String text) {
            return text.length() > 10 ? LocalDateTime.parse(text.replace(' ', 'T')) : local(LocalDate.parse(text));
        }
        return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
    }

    /** The database stores no fraction when it is zero. */
    static byte[] timestamp(LocalDateTime time) {
        byte[] bytes = TIMESTAMP.toBytes(time);
        return time.withNano(0).equals(time) ? Arrays.copyOf(bytes, DATE_BYTES) : bytes;
    }

    static byte[] zoned(Object value) throws SQLException {
        return value instanceof ZonedDateTime time && !(time.getZone() instanceof ZoneOffset)
                ? TIMESTAMPTZ.toBytes(time)
                : TIMESTAMPTZ.toBytes(OffsetDateTime.from((TemporalAccessor) value));
    }

    static byte[] inZone(Object value, ZoneId zone) {
        return timestamp(LocalDateTime.ofInstant(Instant.from((TemporalAccessor) value), zone));
    }

    static byte[] interval(Period period) {
        long months = Math.abs(period.toTotalMonths());
        return INTERVALYM.toBytes((period.toTotalMonths() < 0 ? "-" : "") + months / 12 + "-" + months % 12);
    }

    static byte[] interval(Duration duration) {
        Duration size = duration.abs();
        return INTERVALDS.toBytes(String.format(
                Locale.ROOT,
                "%s%d %d:%d:%d.%09d",
                duration.isNegative() ? "-" : "",
                size.toDays(),
                size.toHoursPart(),
                size.toMinutesPart(),
                size.toSecondsPart(),
                size.toNanosPart()));
    }
}
