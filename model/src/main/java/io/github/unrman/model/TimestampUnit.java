package io.github.unrman.model;

/** What a timestamp counts since 1970-01-01 00:00. */
public enum TimestampUnit {
    MILLIS(1_000),
    MICROS(1_000_000),
    NANOS(1_000_000_000);

    private final int perSecond;

    TimestampUnit(int perSecond) {
        this.perSecond = perSecond;
    }

    public int perSecond() {
        return perSecond;
    }
}
