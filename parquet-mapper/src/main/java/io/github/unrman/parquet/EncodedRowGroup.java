package io.github.unrman.parquet;

import java.util.List;

/** A compressed row group, ready for {@link ParquetOutput#append}. It shares nothing with its encoder. */
public record EncodedRowGroup(List<EncodedChunk> chunks, long rowCount) {
    /** The bytes that it takes in the file. */
    public long size() {
        long size = 0;
        for (EncodedChunk chunk : chunks) {
            size += chunk.metadata().total_compressed_size;
        }
        return size;
    }
}
