package io.github.unrman.block.lob;

import io.github.unrman.model.Remedy;
import org.jspecify.annotations.Nullable;

/** A LOB cannot be given, although nothing is known to be damaged. The message says why. */
public final class UnreadableLob extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final @Nullable Remedy remedy;

    public UnreadableLob(String cause) {
        this(cause, null);
    }

    public UnreadableLob(String cause, @Nullable Remedy remedy) {
        super(cause, null, false, false);
        this.remedy = remedy;
    }

    /** What would give it. */
    public @Nullable Remedy remedy() {
        return remedy;
    }

    static void requireKnown(boolean known, String what) {
        if (!known) {
            throw unknown(what);
        }
    }

    public static UnreadableLob unknown(String what) {
        return new UnreadableLob("it is " + what + ", whose layout is not known");
    }
}
