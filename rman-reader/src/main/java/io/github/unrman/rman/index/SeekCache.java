package io.github.unrman.rman.index;

import io.github.unrman.rman.io.Recent;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** What all sought pieces share, within fixed bounds. */
public final class SeekCache {
    private static final long LEAST_BYTES = 48 << 20;
    private static final long MOST_BYTES = 256 << 20;
    private static final int SHARE_OF_HEAP = 8;
    private static final long PASSING_BYTES = 16 << 20;

    /** A stretch takes some 400 bytes to remember, so that is at most a hundredth of a large heap. */
    private static final long REMEMBERED_IN_PASSING =
            Math.max(40_000, Runtime.getRuntime().maxMemory() / 40_000);

    final long stretchBytes =
            Math.max(LEAST_BYTES, Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP));

    /** Threads that scan neighbouring ranges meet the same stretches, and so do the tables of a batch. */
    final Recent<StretchReader.Blocks> stretches = new Recent<>(stretchBytes);

    /** A block that straddles two units makes two stretches need the second. */
    final Recent<UnitsAhead.Unit> units = new Recent<>(PASSING_BYTES);

    final Recent<byte[]> pages = new Recent<>(PASSING_BYTES);

    /** The count of threads that are decoding a unit. */
    final AtomicInteger decoding = new AtomicInteger();

    final int threads;
    private final AtomicLong remembered = new AtomicLong();

    public SeekCache(int threads) {
        this.threads = threads;
    }

    /** Whether there is room to remember one more stretch that no search depends on. */
    boolean hasRoom() {
        return remembered.incrementAndGet() <= REMEMBERED_IN_PASSING;
    }
}
