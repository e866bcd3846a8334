package io.github.unrman.rman.io;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Buffers or decoders that pass from job to job. It holds as many as were ever in use at once. */
public final class Pool<T> {
    private final ArrayDeque<T> idle = new ArrayDeque<>();
    private final Supplier<T> maker;

    public Pool(Supplier<T> maker) {
        this.maker = maker;
    }

    public T take() {
        T item;
        synchronized (this) {
            item = idle.pollLast();
        }
        return item != null ? item : maker.get();
    }

    public synchronized void give(T item) {
        idle.add(item);
    }

    /** Hands every idle item to a last action. */
    public synchronized void drain(Consumer<T> action) {
        idle.forEach(action);
        idle.clear();
    }
}
