package io.github.unrman.decoder.schema;

import java.util.Locale;

/** Where a table keeps its rows. */
public enum Storage {
    HEAP,
    CLUSTERED,
    INDEX_ORGANIZED,
    EXTERNAL,
    TEMPORARY;

    /** Whether backups hold its rows at all. A table of another kind is not a failure of an export of many. */
    public boolean isBackedUp() {
        return this != EXTERNAL && this != TEMPORARY;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
