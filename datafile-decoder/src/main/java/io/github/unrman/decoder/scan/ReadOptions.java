package io.github.unrman.decoder.scan;

import io.github.unrman.decoder.value.OracleCharset;
import java.io.Serializable;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read a database.
 *
 * @param asStored read no undo, and count every change in the blocks as committed
 * @param salvage give the intact rows of damaged input; it implies {@code asStored}
 * @param deleted give the deleted rows in place of the live ones; it implies {@code asStored}
 * @param charset the database character set, in place of the declared one
 * @param threads for the passes that search all blocks
 * @param xmlParser the jars of Oracle's decoder, for binary XML of version 2
 */
public record ReadOptions(
        boolean asStored,
        boolean salvage,
        boolean deleted,
        @Nullable OracleCharset charset,
        int threads,
        List<URI> xmlParser)
        implements Serializable {
    public static final ReadOptions DEFAULT = new ReadOptions(false, false, false, null, 1);

    public ReadOptions {
        asStored = asStored || salvage || deleted;
    }

    public ReadOptions(
            boolean asStored, boolean salvage, boolean deleted, @Nullable OracleCharset charset, int threads) {
        this(asStored, salvage, deleted, charset, threads, List.of());
    }
}
