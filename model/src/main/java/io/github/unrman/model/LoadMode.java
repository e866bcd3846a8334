package io.github.unrman.model;

/** What becomes of the target table of a load. All but the first take one that exists, and create one that does not. */
public enum LoadMode {
    /** Creates the table, loads it, and then adds its keys and indexes. */
    CREATE,
    /** Inserts all rows. */
    APPEND,
    /** Inserts the rows whose key is absent. */
    MISSING,
    /** Also updates those whose key is there. */
    UPSERT,
    /** Replaces all rows. */
    OVERWRITE;

    /** Whether it matches rows by a key. */
    public boolean needsKey() {
        return this == MISSING || this == UPSERT;
    }
}
