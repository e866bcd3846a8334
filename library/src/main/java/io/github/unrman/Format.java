package io.github.unrman;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ParquetFormat;

/** A kind of file that rows can be written as. */
public final class Format {
    /** Parquet, compressed with Zstandard. */
    public static final Format PARQUET = parquet(Compression.ZSTD);

    private final OutputFormat<?> output;

    Format(OutputFormat<?> output) {
        this.output = output;
    }

    public static Format parquet(Compression compression) {
        return new Format(new ParquetFormat(compression));
    }

    OutputFormat<?> output() {
        return output;
    }
}
