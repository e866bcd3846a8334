package io.github.unrman.model;

/** Hears how far a long job has come. It is called from any thread, and must be quick. */
public interface ProgressListener {
    /** A step begins, and the one before it has ended. It may turn out to need fewer bytes than it says. */
    default void start(String step, long bytes) {}

    /** The current step has got through this many more bytes. */
    default void advance(long bytes) {}
}
