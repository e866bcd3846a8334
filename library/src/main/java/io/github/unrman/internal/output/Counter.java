package io.github.unrman.internal.output;

import io.github.unrman.model.batch.ColumnBatch;

/** An encoder that tells how many rows and bytes each part holds. */
final class Counter<P> implements OutputFormat.Encoder<FileSeries.Part<P>> {
    private final OutputFormat<P> format;
    private final OutputFormat.Encoder<P> encoder;
    private final long capacity;
    private long rows;

    Counter(OutputFormat<P> format, OutputFormat.Encoder<P> encoder, long capacity) {
        this.capacity = capacity;
        this.format = format;
        this.encoder = encoder;
    }

    @Override
    public void add(ColumnBatch batch) {
        rows += batch.rowCount();
        encoder.add(batch);
    }

    @Override
    public long size() {
        return encoder.size();
    }

    @Override
    public long capacity() {
        return capacity;
    }

    @Override
    public FileSeries.Part<P> finish() {
        P content = encoder.finish();
        FileSeries.Part<P> part = new FileSeries.Part<>(content, rows, format.size(content));
        rows = 0;
        return part;
    }

    @Override
    public void close() {
        encoder.close();
    }
}
