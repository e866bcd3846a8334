package io.github.unrman;

/** How the pages of a Parquet file are compressed. */
public enum Compression {
    /** Zstandard: small and quick. */
    ZSTD,
    /** Snappy, which the oldest readers know. */
    SNAPPY,
    /** Gzip: small but slow. */
    GZIP,
    /** LZ4, as Parquet's LZ4_RAW. */
    LZ4,
    /** No compression. */
    NONE
}
