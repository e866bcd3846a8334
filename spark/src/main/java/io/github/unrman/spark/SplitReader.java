package io.github.unrman.spark;

import io.github.unrman.ScanResult;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Lets Spark pull the batches that a scan pushes. The scan runs on a thread of its own, and the two take turns, so that
 * Spark reads the scan's own arrays. The semaphores order all access to the fields.
 */
final class SplitReader implements PartitionReader<ColumnarBatch> {
    private final Semaphore wanted = new Semaphore(0);
    private final Semaphore ready = new Semaphore(0);
    private final int width;
    private final boolean asStored;
    private final Thread scan;
    private volatile boolean closed;
    private boolean ended;
    private boolean doubted;
    private @Nullable ColumnBatch current;
    private @Nullable Throwable failure;

    SplitReader(Function<Consumer<ColumnBatch>, ScanResult> read, int width, boolean asStored) {
        this.width = width;
        this.asStored = asStored;
        scan = new Thread(() -> run(read), "unrman-split");
        scan.setDaemon(true);
    }

    @Override
    public boolean next() throws IOException {
        if (!ended) {
            if (current == null) {
                scan.start();
            } else {
                wanted.release();
            }
            try {
                ready.acquire();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the task was stopped");
            }
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        return !ended;
    }

    @Override
    public ColumnarBatch get() {
        return SparkVector.batch(Objects.requireNonNull(current), width);
    }

    @Override
    public void close() {
        closed = true;
        wanted.release();
    }

    private void run(Function<Consumer<ColumnBatch>, ScanResult> read) {
        try {
            List<String> losses = read.apply(this::handOver).losses();
            // A job has no exit 5 to say that its result is partial.
            if (!losses.isEmpty()) {
                throw Refusal.input("rows would be left out: " + String.join("; ", losses));
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            ended = true;
            ready.release();
        }
    }

    private void handOver(ColumnBatch batch) {
        // The split will be refused at its end, which a task with a LIMIT may never ask for.
        for (int row = 0; !asStored && row < batch.rowCount(); row++) {
            doubted |= batch.inDoubt()[row];
        }
        if (!doubted) {
            current = batch;
            ready.release();
            wanted.acquireUninterruptibly();
        }
        if (closed) {
            throw new CancellationException();
        }
    }
}
