package io.github.unrman.testdata.database;

import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.storage.RowState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A table or partition: something that holds rows. A row has one value for each column that is not virtual, in
 * declared order, of the classes that {@link ValueEncoder} lists; a short row ends in NULLs. Rows are numbered from 0
 * in the order that they were added, and are asked for only while they are written.
 */
public abstract class TablePart<T extends TablePart<T>> {
    private record Lock(LongPredicate rows, Itl transaction) {}

    final Container container;
    final List<Partition> partitions = new ArrayList<>();
    int objectId;
    int dataObjectId;
    boolean deferred;

    @Nullable
    Tablespace tablespace;

    private final List<Iterable<Object[]>> batches = new ArrayList<>();
    private final Map<Long, Object[]> updates = new HashMap<>();
    private final List<Lock> locks = new ArrayList<>();
    private LongPredicate deleted = row -> false;
    private LongPredicate migrated = row -> false;
    private LongPredicate chained = row -> false;
    private LongPredicate newer = row -> false;

    TablePart(Container container, int objectId) {
        this.container = container;
        this.objectId = objectId;
        this.dataObjectId = objectId;
    }

    abstract T self();

    /** Where it is stored, failing its own choice. */
    abstract Tablespace defaultTablespace();

    public T in(Tablespace value) {
        tablespace = value;
        return self();
    }

    public T row(@Nullable Object... values) {
        return rows(Collections.singletonList(values));
    }

    public T rows(Iterable<Object[]> rows) {
        batches.add(rows);
        return self();
    }

    /** Adds the rows that the function gives for 0 up to {@code count}. */
    public T rows(long count, LongFunction<Object[]> row) {
        return rows(() -> LongStream.range(0, count).mapToObj(row).iterator());
    }

    /** Has no segment unless it has rows. */
    public T deferred() {
        deferred = true;
        return self();
    }

    public T objectId(int id) {
        objectId = id;
        return dataObjectId(id);
    }

    public T dataObjectId(int id) {
        dataObjectId = id;
        return self();
    }

    /** Forgets the rows so far and takes a new data object id. The segment header stays where it is. */
    public T truncate() {
        batches.clear();
        updates.clear();
        locks.clear();
        deleted = migrated = chained = newer = row -> false;
        return dataObjectId(container.newObjectId());
    }

    /** Replaces a row within its block, so that no row moves. The block has a tenth of its size to spare. */
    public T update(long row, @Nullable Object... values) {
        updates.put(row, values);
        return self();
    }

    /** These rows stay in their blocks, flagged as deleted. */
    public T deleted(LongPredicate rows) {
        deleted = deleted.or(rows);
        return self();
    }

    /** These rows leave only a forwarding address in their blocks. */
    public T migrated(LongPredicate rows) {
        migrated = migrated.or(rows);
        return self();
    }

    /** These rows are cut into about three pieces, through their columns. Long and wide rows are cut anyway. */
    public T chained(LongPredicate rows) {
        chained = chained.or(rows);
        return self();
    }

    /** These rows are locked by {@link Itl#UNDECIDED}, a transaction that no undo segment knows of. */
    public T locked(LongPredicate rows) {
        return locked(rows, Itl.UNDECIDED);
    }

    public T locked(LongPredicate rows, Itl transaction) {
        locks.add(new Lock(rows, transaction));
        return self();
    }

    /** The blocks of these rows hold a change that was committed after the file's checkpoint. */
    public T newerThanCheckpoint(LongPredicate rows) {
        newer = newer.or(rows);
        return self();
    }

    int helperId(String role) {
        return container.helperObjectId(objectId, role);
    }

    /** It changes when this part's own does. */
    int helperDataId(String role) {
        return container.helperObjectId(dataObjectId, role);
    }

    Tablespace storedIn() {
        return tablespace == null ? defaultTablespace() : tablespace;
    }

    void forEachRow(ObjLongConsumer<Object[]> action) {
        long index = 0;
        for (Iterable<Object[]> batch : batches) {
            for (Object[] row : batch) {
                action.accept(row, index++);
            }
        }
    }

    RowState stateOf(long row, Function<Object[], byte[][]> encoder) {
        Itl transaction = null;
        for (Lock lock : locks) {
            transaction = lock.rows().test(row) ? lock.transaction() : transaction;
        }
        Object[] update = updates.isEmpty() ? null : updates.get(row);
        return new RowState(
                deleted.test(row),
                migrated.test(row),
                chained.test(row),
                newer.test(row),
                transaction,
                update == null ? null : encoder.apply(update));
    }
}
