package io.github.unrman.s3;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Writes that have begun: the memory that they hold, and what takes them back if the program is stopped by a signal. */
final class Unfinished implements AutoCloseable {
    private final Set<Runnable> undos = ConcurrentHashMap.newKeySet();
    private final AtomicLong heldBytes = new AtomicLong();
    private final Thread onSignal = new Thread(this::undoAll, "unrman-s3-cleanup");

    Unfinished() {
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    void add(Runnable undo) {
        undos.add(undo);
    }

    void remove(Runnable undo) {
        undos.remove(undo);
    }

    /** A store takes no part under 5 MB but the last, so each open file holds its end in memory. */
    void hold(long bytes) {
        if (heldBytes.addAndGet(bytes) > Runtime.getRuntime().maxMemory() / 2 && bytes > 0) {
            heldBytes.addAndGet(-bytes);
            throw Refusal.of(
                    Reason.OUT_OF_MEMORY,
                    "the objects that are open at once need more than half of the heap, at up to 8 MB each",
                    Remedy.other("Give Java a larger heap, as with JAVA_OPTS=-Xmx4g"),
                    Remedy.use(Setting.MAX_FILE_SIZE, "for fewer, larger files"),
                    Remedy.use(Setting.PARTITION_BY, "with a coarser key"));
        }
    }

    @Override
    public void close() {
        undoAll();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException expected) {
            // The program is being stopped.
        }
    }

    private void undoAll() {
        for (Runnable undo : undos) {
            try {
                undo.run();
            } catch (Refusal expected) {
                // It stays unseen, as after a kill.
            }
        }
    }
}
