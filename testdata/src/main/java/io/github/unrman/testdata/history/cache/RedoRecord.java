package io.github.unrman.testdata.history.cache;

/** A redo record without its header, whose form depends on its place in the log. */
public record RedoRecord(int thread, long scn, int subScn, int containerUid, byte[] changes) {}
