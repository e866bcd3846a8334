package io.github.unrman.testdata.backup;

import java.time.LocalDateTime;

/** Times as headers hold them: seconds since 1988, with 31 days to every month. */
final class HeaderTime {
    private static final int EPOCH_YEAR = 1988;
    private static final int DAY = 86_400;

    private HeaderTime() {}

    static int encode(LocalDateTime time) {
        int months = (time.getYear() - EPOCH_YEAR) * 12 + time.getMonthValue() - 1;
        return (months * 31 + time.getDayOfMonth() - 1) * DAY
                + time.toLocalTime().toSecondOfDay();
    }

    static LocalDateTime decode(int stamp) {
        int days = Integer.divideUnsigned(stamp, DAY);
        return LocalDateTime.of(EPOCH_YEAR, 1, 1, 0, 0)
                .plusMonths(days / 31)
                .plusDays(days % 31)
                .plusSeconds(Integer.remainderUnsigned(stamp, DAY));
    }
}
