package io.github.unrman.block;

import java.time.LocalDateTime;

/**
 * Times in file and log headers: the server's local time, in seconds since 1988 with months of 31 days. Source: real
 * file headers.
 */
public final class HeaderTime {
    private HeaderTime() {}

    public static LocalDateTime of(long stamp) {
        long days = stamp / 86_400;
        long months = days / 31;
        return LocalDateTime.of(1988, 1, 1, 0, 0)
                .plusMonths(months)
                .plusDays(days % 31)
                .plusSeconds(stamp % 86_400);
    }
}
