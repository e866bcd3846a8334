package io.github.unrman.testdata.storage;

import java.util.function.LongConsumer;

/** Somewhere to store rows. A null cell is a NULL column. */
public interface RowSink {
    /** {@code placed} gets the row's {@link RowAddress}, at the latest during {@link #finish}. */
    void insert(byte[][] cells, RowState state, LongConsumer placed);

    void finish();
}
