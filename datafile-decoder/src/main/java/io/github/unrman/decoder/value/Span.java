package io.github.unrman.decoder.value;

/** Where a stored value lies in a buffer, packed into one long. */
public final class Span {
    /** A NULL, whose length is negative. */
    public static final long NULL = -1L;

    private Span() {}

    public static long of(int offset, int length) {
        return (long) offset << 32 | length;
    }

    public static int offset(long span) {
        return (int) (span >>> 32);
    }

    public static int length(long span) {
        return (int) span;
    }
}
