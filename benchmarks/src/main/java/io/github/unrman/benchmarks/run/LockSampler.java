package io.github.unrman.benchmarks.run;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.concurrent.CompletableFuture;

/** Looks at an export's workers every few milliseconds, to see how much of their running is under a lock. */
final class LockSampler {
    private static final int MILLIS = 2;

    private LockSampler() {}

    /** Any monitor counts, even one that no other thread wants. */
    static double shareUnderLocks(Runnable export) throws Exception {
        CompletableFuture<Void> work = CompletableFuture.runAsync(export);
        long running = 0;
        long locking = 0;
        while (!work.isDone()) {
            for (ThreadInfo thread : ManagementFactory.getThreadMXBean().dumpAllThreads(true, false)) {
                if (thread.getThreadName().startsWith("unrman-worker")
                        && thread.getThreadState() == Thread.State.RUNNABLE) {
                    running++;
                    locking += thread.getLockedMonitors().length > 0 ? 1 : 0;
                }
            }
            Thread.sleep(MILLIS);
        }
        work.get();
        if (running == 0) {
            throw new IllegalStateException("no worker was seen running");
        }
        return (double) locking / running;
    }
}
