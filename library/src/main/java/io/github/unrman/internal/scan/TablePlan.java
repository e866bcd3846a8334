package io.github.unrman.internal.scan;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows, in splits that depend on the input and options alone. Each split can be read by another thread.
 *
 * @param <S> a split
 */
public interface TablePlan<S> {
    /** More than a split of ordinary rows comes to, so that only rows that grow, as with LOBs, are cut by it. */
    long USUAL_PART_BYTES = 32L << 20;

    /** Reads splits on one thread. */
    interface Reader<S> extends AutoCloseable {
        /** Gives the split's rows to the reader's consumer. It may stop early once {@code enough} is true. */
        SplitCounts read(S split, BooleanSupplier enough);

        @Override
        default void close() {}
    }

    TableHeading heading();

    /** What is made of its rows. */
    Request request();

    List<S> splits();

    /** About how much input a split holds, or 0 if that is not known. */
    default long bytes(S split) {
        return 0;
    }

    /** Whether the rows depend on the splits being read in order by one reader, as under a limit. */
    default boolean sequential() {
        return request().stages().limit() != Long.MAX_VALUE;
    }

    Reader<S> newReader(Consumer<ColumnBatch> rows);

    /**
     * Checks that the rows were right and complete.
     *
     * @throws Refusal if they were not
     */
    ScanOutcome conclude(List<SplitCounts> splits);

    default ScanOutcome.RowState state() {
        return ScanOutcome.RowState.EXACT;
    }

    /** The table's columns that are read, before a query renames or drops any. */
    default List<Column> decoded() {
        return request().stages().input();
    }

    /** The most encoded rows that a worker should hold. */
    default long partBytes() {
        return USUAL_PART_BYTES;
    }

    /** About the fewest parts that its rows will make, or 0 where only reading can tell. */
    default long expectedParts() {
        return 0;
    }

    /** Where reading writes the LOBs, if not into the batches. */
    default Destination.@Nullable LobFiles lobs() {
        return null;
    }
}
