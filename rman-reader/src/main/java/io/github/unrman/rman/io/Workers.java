package io.github.unrman.rman.io;

import io.github.unrman.model.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Threads for indexing. Whoever waits for a job runs jobs meanwhile, so jobs may start and await jobs of their own.
 * Idle threads end by themselves.
 */
public final class Workers {
    private final int threads;
    private final ThreadPoolExecutor pool;

    public Workers(int threads) {
        this.threads = Math.max(1, threads);
        int others = Math.max(1, threads - 1);
        pool = new ThreadPoolExecutor(others, others, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
            Thread thread = new Thread(task, "unrman-index");
            thread.setDaemon(true);
            return thread;
        });
        pool.allowCoreThreadTimeOut(true);
    }

    public int threads() {
        return threads;
    }

    /** Applies the function to all items at once. The results keep their order. */
    public <T, R> List<R> map(List<T> items, Function<T, R> function) {
        try (Line<R> line = new Line<>()) {
            for (T item : items) {
                line.add(() -> function.apply(item));
            }
            List<R> results = new ArrayList<>();
            while (line.size() > 0) {
                results.add(line.take());
            }
            return results;
        }
    }

    public <R> Line<R> line() {
        return new Line<>();
    }

    /** One thread's jobs, whose results it takes in order. */
    public final class Line<R> implements AutoCloseable {
        private final ArrayDeque<FutureTask<R>> jobs = new ArrayDeque<>();

        public void add(Callable<R> work) {
            FutureTask<R> job = new FutureTask<>(work);
            // The first job is left to the owner, so a single job starts no thread.
            if (threads > 1 && !jobs.isEmpty()) {
                pool.execute(job);
            }
            jobs.add(job);
        }

        public int size() {
            return jobs.size();
        }

        public R take() {
            FutureTask<R> first = jobs.getFirst();
            for (Iterator<FutureTask<R>> rest = jobs.iterator(); !first.isDone() && rest.hasNext(); ) {
                FutureTask<R> job = rest.next();
                if (!job.isDone()) {
                    pool.remove(job);
                    job.run();
                }
            }
            return result(jobs.removeFirst());
        }

        /** Gives up the first job. */
        public void drop() {
            FutureTask<R> job = jobs.removeFirst();
            job.cancel(false);
            pool.remove(job);
        }

        @Override
        public void close() {
            while (!jobs.isEmpty()) {
                drop();
            }
        }
    }

    private static <R> R result(FutureTask<R> job) {
        try {
            return job.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.environment("indexing was interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
