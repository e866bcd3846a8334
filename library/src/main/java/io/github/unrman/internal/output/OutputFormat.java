package io.github.unrman.internal.output;

import io.github.unrman.model.batch.ColumnBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of file that is made of parts, which workers encode and one thread appends. Its {@code toString} must tell
 * all that its bytes depend on, as a record's does.
 *
 * @param <P> a finished part, such as a row group
 */
public interface OutputFormat<P> {
    /** Turns rows into parts, on one thread. */
    interface Encoder<P> extends AutoCloseable {
        void add(ColumnBatch batch);

        /** The bytes held. They must depend on the rows alone, since they decide where parts end. */
        long size();

        /** The part of the rows added since the last call. There is at least one. */
        P finish();

        @Override
        default void close() {}
    }

    /** Writes one file. It does not close its stream. */
    interface Writer<P> {
        void append(P part) throws IOException;

        /** Writes the end of the file and flushes. */
        void finish(ScanOutcome outcome) throws IOException;

        /** The text of the file that goes with this one, once it is finished and has this name within its folder. */
        default String companion(String fileName) {
            throw new UnsupportedOperationException();
        }

        /** What the user should know of how the values were written. */
        default List<String> notes() {
            return List.of();
        }
    }

    /** What the names of such files end in, without the dot. */
    String extension();

    /** What the name of the second file ends in, for a format that has one beside each. */
    default @Nullable String companionExtension() {
        return null;
    }

    /** Whether the rows go back into Oracle, so that they need their time zones and their LOBs. */
    default boolean isForOracle() {
        return false;
    }

    Encoder<P> newEncoder(TableHeading heading);

    Writer<P> newWriter(OutputStream out, TableHeading heading) throws IOException;

    /** The bytes that a part holds. */
    long size(P part);

    /** The most parts that one file can hold. */
    default int maxParts(TableHeading heading) {
        return Integer.MAX_VALUE;
    }
}
