package io.github.unrman;

import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.scan.BatchCursor;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a scan's batches as they are asked for, on the calling thread. It holds the rows of one split at a time: up to
 * 64 MB in memory, and any more in a temporary file.
 */
public final class BatchReader implements AutoCloseable {
    private final List<Column> columns;
    private final BatchCursor<?> cursor;

    BatchReader(TablePlan<?> plan) {
        columns = plan.heading().columns();
        cursor = new BatchCursor<>(plan);
    }

    /** The columns of each batch, in order. */
    public List<Column> columns() {
        return columns;
    }

    /**
     * The next batch, which is valid until the next call, or null at the end. Some checks need all blocks, so trust the
     * rows only once this has given null.
     */
    public @Nullable ColumnBatch next() {
        return cursor.next();
    }

    /** What the scan gave, once {@link #next} has given null. */
    public ScanResult result() {
        ScanOutcome outcome = cursor.outcome();
        if (outcome == null) {
            throw new IllegalStateException("the reader has not come to its end");
        }
        return ScanResult.of(outcome);
    }

    @Override
    public void close() {
        cursor.close();
    }
}
