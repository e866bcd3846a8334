package io.github.unrman.internal.files;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Has another thread wait for the disk, in one task at a time. */
final class BackgroundIo {
    /** Its threads end when they have been idle for a minute. */
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "unrman-disk");
        thread.setDaemon(true);
        return thread;
    });

    private @Nullable Future<?> latest;

    boolean isIdle() {
        return latest == null || latest.isDone();
    }

    void startAfterLatest(Callable<?> task) throws IOException {
        await();
        latest = THREADS.submit(task);
    }

    /** The system reports a failed write to one sync only, so no task's failure may be dropped. */
    void await() throws IOException {
        try {
            if (latest != null) {
                latest.get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }
}
