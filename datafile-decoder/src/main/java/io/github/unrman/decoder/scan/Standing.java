package io.github.unrman.decoder.scan;

/** What it would take for the rows that start in some blocks to be different at a later moment. */
public enum Standing {
    /** A change to one of those blocks. */
    SETTLED,
    /** That, or a change to another block of the table, in which a row continues. */
    CHAINED,
    /** Maybe no change to any block of the table: a commit would do, or a change to a LOB's page. */
    OPEN;

    public Standing or(Standing other) {
        return compareTo(other) < 0 ? other : this;
    }
}
