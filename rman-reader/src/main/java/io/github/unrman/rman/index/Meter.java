package io.github.unrman.rman.index;

import java.util.function.LongConsumer;

/** Reports progress through one file, so that the counts add up to its stored size. */
final class Meter {
    private final LongConsumer progress;
    private long remaining;

    Meter(LongConsumer progress, long size) {
        this.progress = progress;
        remaining = size;
    }

    void advance(long bytes) {
        long step = Math.min(bytes, remaining);
        if (step > 0) {
            remaining -= step;
            progress.accept(step);
        }
    }

    void finish() {
        advance(remaining);
    }
}
