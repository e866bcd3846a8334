package io.github.unrman.decoder.transaction;

/** Undo cannot tell how a transaction ended, or cannot take its changes back. */
final class Unsettled extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unsettled(String cause) {
        super(cause, null, false, false);
    }
}
