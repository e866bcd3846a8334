package io.github.unrman.rman.index;

import java.util.function.LongConsumer;

/** Reports progress through one file, so that the counts add up to its stored size. */
final class ProgressMeter {
    private final LongConsumer progress;
    private final long size;
    private long reported;

    ProgressMeter(LongConsumer progress, long size) {
        this.progress = progress;
        this.size = size;
    }

    void reach(long position) {
        long step = Math.min(position, size) - reported;
        if (step > 0) {
            reported += step;
            progress.accept(step);
        }
    }

    void finish() {
        reach(size);
    }
}
