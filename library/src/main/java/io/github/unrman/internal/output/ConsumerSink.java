package io.github.unrman.internal.output;

import io.github.unrman.model.batch.ColumnBatch;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands each batch to a consumer, on the calling thread. */
public final class ConsumerSink implements TableSink<ColumnBatch> {
    private final @Nullable Runnable start;
    private final Consumer<ColumnBatch> consumer;
    private final long partBytes;

    /** {@code start} makes the consumer drop its rows, or is null if it cannot. */
    public ConsumerSink(@Nullable Runnable start, Consumer<ColumnBatch> consumer) {
        this(start, consumer, 0);
    }

    private ConsumerSink(@Nullable Runnable start, Consumer<ColumnBatch> consumer, long partBytes) {
        this.start = start;
        this.consumer = consumer;
        this.partBytes = partBytes;
    }

    /** A sink that looks at no batch, and so lets many threads read. */
    public static ConsumerSink discarding() {
        return new ConsumerSink(() -> {}, batch -> {}, Long.MAX_VALUE);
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
        return partBytes;
    }

    @Override
    public long size(ColumnBatch part) {
        return 0;
    }

    @Override
    public void append(ColumnBatch part, long rows) {
        consumer.accept(part);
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
