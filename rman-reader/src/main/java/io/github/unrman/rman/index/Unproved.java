package io.github.unrman.rman.index;

/** Seeking has met something that it cannot prove sound. Reading the piece through then tells what it is. */
public final class Unproved extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Unproved(String what) {
        super(what, null, false, false);
    }

    public static void unless(boolean proved, String what) {
        if (!proved) {
            throw new Unproved(what);
        }
    }
}
