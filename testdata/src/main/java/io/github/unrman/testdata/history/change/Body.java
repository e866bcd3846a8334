package io.github.unrman.testdata.history.change;

/** What follows a data block's ITL entries, and holds their locks. */
public interface Body {
    ItlList itls();

    void addItl();

    void releaseLocks(int itl);

    /** Brings the block's bytes up to date. */
    void write();
}
