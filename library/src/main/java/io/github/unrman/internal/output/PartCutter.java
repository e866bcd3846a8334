package io.github.unrman.internal.output;

import io.github.unrman.model.batch.ColumnBatch;
import java.util.function.Consumer;

/** Encodes batches on one thread, and hands over a part whenever one is full or a split ends. */
public final class PartCutter<P> implements Consumer<ColumnBatch>, AutoCloseable {
    /** More than a split of ordinary rows comes to, so that only rows that grow, as with LOBs, are cut by it. */
    private static final long PART_BYTES = 32L << 20;

    private final OutputFormat.Encoder<P> encoder;
    private final Consumer<P> parts;
    private boolean holdsRows;

    public PartCutter(OutputFormat.Encoder<P> encoder, Consumer<P> parts) {
        this.encoder = encoder;
        this.parts = parts;
    }

    @Override
    public void accept(ColumnBatch batch) {
        encoder.add(batch);
        holdsRows = true;
        if (encoder.size() >= Math.min(PART_BYTES, encoder.capacity())) {
            cut();
        }
    }

    public void cut() {
        if (holdsRows) {
            holdsRows = false;
            parts.accept(encoder.finish());
        }
    }

    @Override
    public void close() {
        encoder.close();
    }
}
