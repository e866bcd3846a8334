package io.github.unrman.testdata.backup;

/** Where a datafile's header stands among its stored blocks. */
public enum HeaderPlace {
    LAST,
    /** First, but last in a level 1. */
    FIRST_IN_FULL,
    /** No seed draws it: nothing then shows that a level 1 has its last piece, so a reader must refuse one. */
    FIRST;

    boolean isFirst(int level) {
        return this == FIRST || (this == FIRST_IN_FULL && level != 1);
    }
}
