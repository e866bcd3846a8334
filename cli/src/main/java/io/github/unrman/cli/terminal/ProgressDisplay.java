package io.github.unrman.cli.terminal;

import io.github.unrman.Progress;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Shows progress from its own thread: a bar on a terminal, and plain lines in a log. A quick job shows nothing. */
public final class ProgressDisplay implements Progress, AutoCloseable {
    private static final Duration BAR_PERIOD = Duration.ofMillis(500);
    private static final Duration LINE_PERIOD = Duration.ofSeconds(5);

    /** One step of the job. */
    record Step(String name, long bytes, AtomicLong done) {
        long bytesDone() {
            return Math.min(bytes, done.get());
        }
    }

    private final Terminal terminal;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile Step step = new Step("", 0, new AtomicLong());

    public ProgressDisplay(Terminal terminal) {
        this(terminal, terminal.interactive() ? BAR_PERIOD : LINE_PERIOD);
    }

    ProgressDisplay(Terminal terminal, Duration period) {
        this.terminal = terminal;
        Thread thread = new Thread(() -> showEvery(period), "unrman-progress");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void start(String name, long bytes) {
        step = new Step(name, bytes, new AtomicLong());
    }

    @Override
    public void advance(long bytes) {
        step.done().addAndGet(bytes);
    }

    @Override
    public void close() {
        synchronized (terminal) {
            closed.countDown();
            terminal.status("");
        }
    }

    private void showEvery(Duration period) {
        try {
            Bar bar = null;
            while (!closed.await(period.toMillis(), TimeUnit.MILLISECONDS)) {
                Step now = step;
                if (now.bytes() > 0 && terminal.interactive()) {
                    bar = bar != null && bar.step().equals(now) ? bar : new Bar(now);
                    show(bar.text(), terminal::status);
                } else if (now.bytes() > 0) {
                    String amount = Words.bytes(now.bytesDone()) + " of " + Words.bytes(now.bytes());
                    show(now.name() + ": " + 100 * now.bytesDone() / now.bytes() + "%, " + amount, terminal::say);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void show(String text, Consumer<String> place) {
        synchronized (terminal) {
            if (closed.getCount() > 0) {
                place.accept(text);
            }
        }
    }
}
