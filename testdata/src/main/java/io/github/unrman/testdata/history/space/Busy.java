package io.github.unrman.testdata.history.space;

/** A statement cannot go on: its row is locked, or a block or segment has no room. It is rolled back. */
public final class Busy extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Busy(String cause) {
        super(cause);
    }
}
