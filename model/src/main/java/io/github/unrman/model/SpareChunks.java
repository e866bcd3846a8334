package io.github.unrman.model;

import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Arrays of output that has been written, to be filled again. Output waits long enough for its turn that the collector
 * would copy much of it, with all threads stopped. They are held weakly, so that none outlives an export. It is not part
 * of the API.
 */
public final class SpareChunks {
    /** Small enough to stay in the processor's cache. */
    public static final int BYTES = 128 << 10;

    private static final Queue<WeakReference<byte[]>> SPARE = new ConcurrentLinkedQueue<>();

    private SpareChunks() {}

    public static byte[] take() {
        for (WeakReference<byte[]> spare = SPARE.poll(); spare != null; spare = SPARE.poll()) {
            byte[] chunk = spare.get();
            if (chunk != null) {
                return chunk;
            }
        }
        return new byte[BYTES];
    }

    /** Nothing may read the array after this. */
    public static void giveBack(byte[] chunk) {
        if (chunk.length == BYTES) {
            SPARE.add(new WeakReference<>(chunk));
        }
    }
}
