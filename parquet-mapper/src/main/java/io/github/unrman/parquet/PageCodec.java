package io.github.unrman.parquet;

/** How the pages of a Parquet file are compressed. */
public enum PageCodec {
    ZSTD,
    SNAPPY,
    GZIP,
    /** Parquet's LZ4_RAW, not the deprecated Hadoop framing. */
    LZ4,
    NONE
}
