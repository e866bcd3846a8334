package io.github.unrman.testdata.backup;

/** Which sections of a file end with its header block. */
public enum SectionHeader {
    FIRST,
    LAST,
    EVERY;

    boolean isIn(int section, int sections) {
        return this == EVERY || section == (this == FIRST ? 0 : sections - 1);
    }
}
