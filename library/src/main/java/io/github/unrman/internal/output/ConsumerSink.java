package io.github.unrman.internal.output;

import io.github.unrman.model.batch.ColumnBatch;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands each batch to a consumer.
 *
 * @param start makes the consumer drop its rows, or is null if it cannot
 * @param onWorkers whether the consumer takes batches on many threads and in any order, or on the calling thread
 */
public record ConsumerSink(@Nullable Runnable start, Consumer<ColumnBatch> consumer, boolean onWorkers)
        implements TableSink<ColumnBatch> {
    public ConsumerSink(@Nullable Runnable start, Consumer<ColumnBatch> consumer) {
        this(start, consumer, false);
    }

    /** A sink that looks at no batch. */
    public static ConsumerSink discarding() {
        return new ConsumerSink(() -> {}, batch -> {}, true);
    }

    @Override
    public boolean canStartOver() {
        return start != null;
    }

    @Override
    public void begin(TableHeading heading) {
        if (start != null) {
            start.run();
        }
    }

    @Override
    public OutputFormat.Encoder<ColumnBatch> newEncoder() {
        return new OutputFormat.Encoder<>() {
            private @Nullable ColumnBatch last;

            @Override
            public void add(ColumnBatch batch) {
                last = batch;
                if (onWorkers) {
                    consumer.accept(batch);
                }
            }

            @Override
            public long size() {
                return 0;
            }

            @Override
            public ColumnBatch finish() {
                return Objects.requireNonNull(last);
            }
        };
    }

    @Override
    public long partBytes() {
        return onWorkers ? Long.MAX_VALUE : 0;
    }

    @Override
    public long size(ColumnBatch part) {
        return 0;
    }

    @Override
    public void append(ColumnBatch part, long rows) {
        if (!onWorkers) {
            consumer.accept(part);
        }
    }

    @Override
    public ScanOutcome commit(ScanOutcome outcome) {
        return outcome;
    }

    @Override
    public void abort() {
        // The consumer learns of it by the refusal, or by the next start.
    }
}
