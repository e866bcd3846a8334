package io.github.unrman.live.load;

/** What becomes of a target table. All but the first take one that exists, and create one that does not. */
public enum LoadMode {
    CREATE,
    APPEND,
    MISSING,
    UPSERT,
    OVERWRITE;

    /** Whether it matches rows by a key. */
    public boolean needsKey() {
        return this == MISSING || this == UPSERT;
    }
}
