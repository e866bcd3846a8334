package io.github.unrman.parquet;

import io.github.unrman.model.SpareChunks;
import java.util.List;

/** A compressed row group, which {@link ParquetOutput#append} uses up. It shares nothing with its encoder. */
public final class EncodedRowGroup {
    private final List<EncodedChunk> chunks;
    private final long rowCount;
    private final List<byte[]> borrowed;
    private boolean usedUp;

    EncodedRowGroup(List<EncodedChunk> chunks, long rowCount, List<byte[]> borrowed) {
        this.chunks = chunks;
        this.rowCount = rowCount;
        this.borrowed = borrowed;
    }

    List<EncodedChunk> chunks() {
        if (usedUp) {
            throw new IllegalStateException("the row group's pages were given back");
        }
        return chunks;
    }

    public long rowCount() {
        return rowCount;
    }

    /** The bytes that it takes in the file. */
    public long size() {
        long size = 0;
        for (EncodedChunk chunk : chunks) {
            size += chunk.metadata().total_compressed_size;
        }
        return size;
    }

    void giveBack() {
        usedUp = !borrowed.isEmpty();
        borrowed.forEach(SpareChunks::giveBack);
    }
}
