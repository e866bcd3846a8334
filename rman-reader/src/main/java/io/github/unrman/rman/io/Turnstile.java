package io.github.unrman.rman.io;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.PriorityQueue;

/** Lets one reader at a time into a stream that runs forward, the one that is furthest back first. */
public final class Turnstile {
    private final PriorityQueue<Long> waiting = new PriorityQueue<>();
    private boolean taken;

    public synchronized void enter(long position) {
        waiting.add(position);
        try {
            while (taken || waiting.element() < position) {
                wait();
            }
            taken = true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.of(Reason.INTERRUPTED, "reading was interrupted").causedBy(e);
        } finally {
            waiting.remove(position);
            notifyAll();
        }
    }

    public synchronized void leave() {
        taken = false;
        notifyAll();
    }
}
