package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.history.cache.Target;
import java.util.List;
import java.util.SortedMap;

/** Where a table keeps its rows. A row is named by a number, and its cells are in stored order. */
public interface RowStore {
    long insert(Transaction transaction, byte[][] cells);

    /** Sets the columns, numbered from 0, that are the map's keys. An empty value is NULL. */
    void update(Transaction transaction, long row, SortedMap<Integer, byte[]> values);

    void delete(Transaction transaction, long row);

    /** SELECT FOR UPDATE. */
    void lock(Transaction transaction, long row);

    String rowId(long row);

    /** How many of its first columns are a key, which no update changes. */
    int keyColumns();

    /** The blocks that a query may clean out. */
    List<Target> blocks();
}
