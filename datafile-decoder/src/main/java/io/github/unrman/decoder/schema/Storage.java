package io.github.unrman.decoder.schema;

import java.util.Locale;

/** Where a table keeps its rows. */
public enum Storage {
    HEAP,
    CLUSTERED,
    INDEX_ORGANIZED,
    EXTERNAL,
    TEMPORARY;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
