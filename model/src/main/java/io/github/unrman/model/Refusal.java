package io.github.unrman.model;

import org.jspecify.annotations.Nullable;

/** Says why a job cannot give right rows. The message names the place, the cause and what to do. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Whose problem it is. */
    public enum Kind {
        /** The environment failed: a full disk, no permission. */
        ENVIRONMENT,
        /** The request is wrong. */
        USAGE,
        /** The input cannot give this result: missing, damaged, encrypted, unsupported, a bad value. */
        INPUT,
        /** The rows cannot be shown to be committed and from one moment. */
        UNSETTLED
    }

    private final Kind kind;

    private Refusal(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public static Refusal environment(String message, @Nullable Throwable cause) {
        return new Refusal(Kind.ENVIRONMENT, message, cause);
    }

    public static Refusal usage(String message) {
        return new Refusal(Kind.USAGE, message, null);
    }

    public static Refusal input(String message) {
        return new Refusal(Kind.INPUT, message, null);
    }

    public static Refusal unsettled(String message) {
        return new Refusal(Kind.UNSETTLED, message, null);
    }

    public Kind kind() {
        return kind;
    }

    /** The same refusal, with the file, table or column that it is about put in front. */
    public Refusal about(String subject) {
        return new Refusal(kind, subject + ": " + getMessage(), this);
    }
}
