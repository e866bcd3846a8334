package io.github.unrman.model;

import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** What a timestamp counts since 1970-01-01 00:00. */
public enum TimestampUnit {
    MILLIS(1_000),
    MICROS(1_000_000),
    NANOS(1_000_000_000);

    private final int perSecond;

    TimestampUnit(int perSecond) {
        this.perSecond = perSecond;
    }

    /** The calendar fields of a timestamp in this unit. Those of an instant are in UTC. */
    public LocalDateTime fieldsOf(long ticks) {
        int nanos = Math.floorMod(ticks, perSecond) * (NANOS.perSecond / perSecond);
        return LocalDateTime.ofEpochSecond(Math.floorDiv(ticks, perSecond), nanos, ZoneOffset.UTC);
    }

    public int perSecond() {
        return perSecond;
    }
}
