package io.github.unrman.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered tasks on several threads, and hands their products to the calling thread in the order that one thread
 * would make them. Failures keep that order too. Workers wait while too many bytes are made but not yet taken.
 */
public final class OrderedWork<P> {
    /** Does tasks on one thread. */
    public interface Worker<P> extends AutoCloseable {
        void run(int task, Outlet<P> outlet);

        @Override
        default void close() {}
    }

    /** Takes one task's products. */
    public interface Outlet<P> {
        void put(P product);

        /** Whether the work has failed elsewhere, so that a long task should stop. */
        default boolean abandoned() {
            return false;
        }
    }

    private final int tasks;
    private final long budget;
    private final ToLongFunction<P> weight;
    private final Deque<Task> started = new ArrayDeque<>();
    private int next;
    private long waitingBytes;
    private volatile boolean abandoned;

    /** The budget is the bytes of products that may wait, beyond the one that is needed next. */
    public OrderedWork(int tasks, long budget, ToLongFunction<P> weight) {
        this.tasks = tasks;
        this.budget = budget;
        this.weight = weight;
    }

    /** Does a job for each item. Gives the results in the order of the items, or throws what the first to fail threw. */
    public static <T, R> List<R> map(List<T> items, int threads, Function<T, R> job) {
        List<R> results = new ArrayList<>();
        Worker<Optional<R>> worker = (task, outlet) -> outlet.put(Optional.ofNullable(job.apply(items.get(task))));
        new OrderedWork<Optional<R>>(items.size(), 1, result -> 0)
                .run(threads, () -> worker, result -> results.add(result.orElse(null)));
        return Collections.unmodifiableList(results);
    }

    /** From the taker, ends the work after the product that it is taking. */
    public synchronized void stop() {
        abandoned = true;
        notifyAll();
    }

    /** Returns or throws only when all its threads have ended. With one thread, that is the caller's. */
    public void run(int threads, Supplier<? extends Worker<P>> workers, Consumer<P> taker) {
        List<Worker<P>> team = new ArrayList<>();
        List<Thread> running = new ArrayList<>();
        try {
            do {
                team.add(workers.get());
            } while (team.size() < Math.min(threads, tasks));
            if (team.size() == 1) {
                for (int task = 0; task < tasks && !abandoned; task++) {
                    team.get(0).run(task, taker::accept);
                }
                return;
            }
            for (Worker<P> worker : team) {
                Thread thread = new Thread(() -> work(worker), "unrman-worker-" + running.size());
                running.add(thread);
                thread.start();
            }
            for (int finished = 0; finished < tasks && !abandoned; finished++) {
                for (P product = take(); product != null; product = abandoned ? null : take()) {
                    taker.accept(product);
                }
            }
        } finally {
            stop();
            running.forEach(OrderedWork::join);
            team.forEach(Worker::close);
        }
    }

    private void work(Worker<P> worker) {
        for (Task task = claim(); task != null; task = claim()) {
            try {
                worker.run(task.number, task);
                task.end(null);
            } catch (RuntimeException | Error e) {
                task.end(e);
            }
        }
    }

    private synchronized @Nullable Task claim() {
        if (abandoned || next >= tasks) {
            return null;
        }
        Task task = new Task(next++);
        started.add(task);
        return task;
    }

    /** The oldest task's next product, or null at its end. */
    private synchronized @Nullable P take() {
        while (started.isEmpty() || (started.element().products.isEmpty() && !started.element().ended)) {
            await();
        }
        notifyAll();
        Task oldest = started.element();
        P product = oldest.products.poll();
        if (product != null) {
            waitingBytes -= weight.applyAsLong(product);
        } else if (oldest.failure instanceof RuntimeException e) {
            throw e;
        } else if (oldest.failure instanceof Error e) {
            throw e;
        } else {
            started.remove();
        }
        return product;
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private void await() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.of(Reason.INTERRUPTED, "interrupted").causedBy(e);
        }
    }

    private static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private final class Task implements Outlet<P> {
        private final int number;
        private final Deque<P> products = new ArrayDeque<>();
        private boolean ended;
        private @Nullable Throwable failure;

        Task(int number) {
            this.number = number;
        }

        @Override
        public void put(P product) {
            synchronized (OrderedWork.this) {
                while (!abandoned && waitingBytes >= budget && !(equals(started.peek()) && products.isEmpty())) {
                    await();
                }
                if (abandoned) {
                    throw new CancellationException("abandoned");
                }
                products.add(product);
                waitingBytes += weight.applyAsLong(product);
                OrderedWork.this.notifyAll();
            }
        }

        @Override
        public boolean abandoned() {
            return abandoned;
        }

        void end(@Nullable Throwable cause) {
            synchronized (OrderedWork.this) {
                ended = true;
                failure = cause;
                if (cause != null) {
                    next = tasks;
                }
                OrderedWork.this.notifyAll();
            }
        }
    }
}
