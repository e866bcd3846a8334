package io.github.unrman.decoder.value;

/** Ends the decoding of one value. Its message is the cause, worded to follow "the stored value". */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unreadable(String cause) {
        super(cause, null, false, false);
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
