package io.github.unrman.block.lob;

/** A LOB cannot be given, although nothing is known to be damaged. The message says why. */
public final class UnreadableLob extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnreadableLob(String cause) {
        super(cause, null, false, false);
    }

    static void requireKnown(boolean known, String what) {
        if (!known) {
            throw new UnreadableLob("it is " + what + ", whose layout is not known");
        }
    }
}
