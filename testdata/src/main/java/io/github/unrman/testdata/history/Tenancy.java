package io.github.unrman.testdata.history;

/** Where the tables and their undo are. */
public enum Tenancy {
    NON_CDB,
    /** In PDB1, which has undo segments of its own under the same numbers as the root's. */
    LOCAL_UNDO,
    /** In PDB1, which uses the root's undo segments. */
    SHARED_UNDO
}
