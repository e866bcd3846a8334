package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;

/** Reads a column's times. Neighbouring rows are often of one hour, whose start then need not be worked out again. */
final class RecentHour {
    private static final long NONE = -1;
    private static final int MINUTES = 60;

    /** Its five stored bytes. */
    private long hour = NONE;

    private long start;

    /** As {@link StoredTime#epochSecond}. */
    long epochSecond(byte[] data, int offset) {
        long stored = ByteWords.bigEndian(data, offset);
        int minute = ((int) stored >>> 16 & 0xFF) - 1;
        int second = ((int) stored >>> 8 & 0xFF) - 1;
        return stored >>> 24 == hour && (minute | second | (MINUTES - 1 - Math.max(minute, second))) >= 0
                ? start + (minute * MINUTES + second)
                : enter(data, offset, stored >>> 24, minute * MINUTES + second);
    }

    private long enter(byte[] data, int offset, long stored, int secondOfHour) {
        long second = StoredTime.epochSecond(data, offset);
        hour = second == StoredTime.MALFORMED ? NONE : stored;
        start = second - secondOfHour;
        return second;
    }
}
