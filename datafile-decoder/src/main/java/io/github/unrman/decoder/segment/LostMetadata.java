package io.github.unrman.decoder.segment;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;

/** A block that says where a segment's other blocks are cannot be read. A salvage can go on without it. */
final class LostMetadata extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Reason reason;

    LostMetadata(Reason reason, String cause) {
        super(cause, null, false, false);
        this.reason = reason;
    }

    Refusal refusal() {
        return Refusal.of(reason, String.valueOf(getMessage()), Remedy.ADD_GOOD_COPY, Remedy.SALVAGE);
    }
}
