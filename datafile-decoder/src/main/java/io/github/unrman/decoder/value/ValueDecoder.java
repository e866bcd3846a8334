package io.github.unrman.decoder.value;

import io.github.unrman.model.batch.ColumnVector;

/** Decodes one column of a batch. An instance serves one thread. */
public interface ValueDecoder {
    /** Spare bytes that follow the last value in {@code data}, so that loops may read whole words past it. */
    int SLACK = 32;

    /**
     * Fills a vector that has been reset. It never throws for what the bytes hold: it marks bad values.
     *
     * @param spans a {@link Span} for each row. A LOB's span is its whole content, which may be empty; for any other
     *     type an empty span is NULL
     */
    void decode(byte[] data, long[] spans, int rows, ColumnVector into);
}
