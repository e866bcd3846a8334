package io.github.unrman.decoder.segment;

import io.github.unrman.model.Refusal;

/** A block that says where a segment's other blocks are cannot be read. A salvage can go on without it. */
final class LostMetadata extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LostMetadata(String cause) {
        super(cause, null, false, false);
    }

    Refusal refusal() {
        return Refusal.input(
                getMessage() + ". Add the missing piece or a good copy, or use --salvage for the rows that are intact");
    }
}
