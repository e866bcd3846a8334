package io.github.unrman;

/** How the pages of a Parquet file are compressed. */
public enum Compression {
    ZSTD,
    SNAPPY,
    GZIP,
    LZ4,
    NONE
}
