package io.github.unrman.internal.output;

import io.github.unrman.ScanResult;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * A kind of file that is made of parts, which workers encode and one thread appends.
 *
 * @param <P> a finished part, such as a row group
 */
public interface OutputFormat<P> {
    /** Turns rows into parts, on one thread. */
    interface Encoder<P> extends AutoCloseable {
        void add(ColumnBatch batch);

        /** The bytes held. They must depend on the rows alone, since they decide where parts end. */
        long size();

        /** The size at which a part must end. */
        default long capacity() {
            return Long.MAX_VALUE;
        }

        /** The part of the rows added since the last call. There is at least one. */
        P finish();

        @Override
        default void close() {}
    }

    /** Writes one file. It does not close its stream. */
    interface Writer<P> {
        void append(P part) throws IOException;

        /** Writes the end of the file and flushes. */
        void finish(ScanResult result) throws IOException;

        /** What the user should know of how the values were written. */
        default List<String> notes() {
            return List.of();
        }
    }

    Encoder<P> newEncoder(List<Column> columns);

    Writer<P> newWriter(OutputStream out, List<Column> columns) throws IOException;

    /** The bytes that a part holds. */
    long size(P part);
}
