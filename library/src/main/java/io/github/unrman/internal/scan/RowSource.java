package io.github.unrman.internal.scan;

import io.github.unrman.Origin;
import io.github.unrman.ScanResult;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Rows in splits that depend on the input and options alone. Each split can be read by another thread.
 *
 * @param <T> what reading a split finds out, for the checks that need all splits
 */
public interface RowSource<T> {
    /** Reads splits on one thread. */
    interface Reader<T> extends AutoCloseable {
        /** Gives the split's rows to the reader's consumer. It may stop early once {@code enough} is true. */
        T read(int split, BooleanSupplier enough);

        @Override
        default void close() {}
    }

    Origin origin();

    List<Column> columns();

    int splitCount();

    /** About how much input a split holds. */
    long bytes(int split);

    Reader<T> newReader(Consumer<ColumnBatch> rows);

    /** Whether the rows depend on the splits being read in order by one reader, as under a limit. */
    boolean sequential();

    /**
     * Checks that the rows were right and complete.
     *
     * @param tallies one for each split, in order
     * @throws Refusal if they were not
     */
    ScanResult conclude(List<T> tallies);
}
