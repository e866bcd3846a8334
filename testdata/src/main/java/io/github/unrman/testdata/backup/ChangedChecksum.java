package io.github.unrman.testdata.backup;

/** What becomes of the checksum of a block that tagging has changed. */
public enum ChangedChecksum {
    RECOMPUTED,
    ORIGINAL,
    ABSENT
}
