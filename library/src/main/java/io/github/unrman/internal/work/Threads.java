package io.github.unrman.internal.work;

/** How many workers the machine and the heap can carry. */
public final class Threads {
    /** A worker's batch, its open row group and the finished one that it hands over. */
    private static final long BYTES_PER_WORKER = 96L << 20;

    /** The dictionary, the index and the block cache. */
    private static final long SHARED_BYTES = 128L << 20;

    private Threads() {}

    /** At most as many as are wanted, where 0 means one to each core. */
    public static int usable(int wanted) {
        Runtime runtime = Runtime.getRuntime();
        long inHeap = Math.max(1, (runtime.maxMemory() - SHARED_BYTES) / BYTES_PER_WORKER);
        return (int) Math.min(wanted == 0 ? runtime.availableProcessors() : wanted, inHeap);
    }
}
