package io.github.unrman.internal.output;

/**
 * Takes the rows of one table. Workers encode them into parts, and one thread calls all else. An attempt is {@link
 * #begin}, any number of {@link #append}s, and {@link #commit} or {@link #abort}.
 *
 * @param <P> a finished part, such as a row group
 */
public interface TableSink<P> {
    /** Whether an aborted attempt leaves nothing behind. If not, the rows are checked before the sink sees any. */
    boolean canStartOver();

    /** Starts an attempt. Its columns may differ from those of the one before. */
    void begin(TableHeading heading);

    /** Refuses, before any row is read, if it could not hold so many parts. */
    default void expect(long parts) {}

    /** An encoder for one worker. */
    OutputFormat.Encoder<P> newEncoder();

    /** The encoder's size at which a part must end. With 0 each batch is a part, and is read on the calling thread. */
    default long partBytes() {
        return Long.MAX_VALUE;
    }

    /** The memory that a part holds while it waits. */
    long size(P part);

    /** Takes the parts, in an order that does not depend on the threads. */
    void append(P part, long rows);

    /** The rows have been shown to be right. Gives the outcome back, with any notes of its own. */
    ScanOutcome commit(ScanOutcome outcome);

    /** Drops what was not committed. It follows every attempt, also one that failed to begin or was committed. */
    void abort();
}
