package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.history.cache.Target;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The LOBs of one CLOB column. */
public interface Lobs {
    /** Gives the column's new value, for its old one and some text. Null is NULL. */
    byte @Nullable [] replace(Transaction transaction, byte @Nullable [] old, byte @Nullable [] ascii);

    /** The blocks that a query may clean out. */
    List<Target> blocks();

    static byte[] stored(byte[] ascii) {
        return new String(ascii, StandardCharsets.US_ASCII).getBytes(StandardCharsets.UTF_16BE);
    }
}
