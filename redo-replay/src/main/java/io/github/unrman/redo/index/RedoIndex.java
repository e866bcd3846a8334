package io.github.unrman.redo.index;

import io.github.unrman.block.HeaderTime;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.redo.log.OpenLogs;
import io.github.unrman.redo.log.RedoLog;
import io.github.unrman.redo.sort.SortedEntries;
import io.github.unrman.redo.sort.Sorter;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the changes in some logs by block, data object and transaction. It is safe for many threads. */
public final class RedoIndex implements AutoCloseable {
    /** Blocks that were written without redo. The change does not surely tell which, only whose. */
    public record Unlogged(int file, int dataObjectId, long scn, RedoLog log) {
        public boolean mayBeOf(int object) {
            return dataObjectId == object || dataObjectId == 0 || dataObjectId == -1;
        }

        public Refusal refusal() {
            return Refusal.of(
                    Reason.UNREACHABLE_MOMENT,
                    log + ": operation 19.2 at SCN " + scn + " says that blocks of datafile " + file
                            + " were written NOLOGGING, so they are in no log. The last SCN that can be reached is "
                            + (scn - 1),
                    Remedy.ADD_LATER_BACKUP);
        }
    }

    private final OpenLogs logs;
    private final Sorter sorter;
    private final ContainerMap containers = new ContainerMap();
    private final SortedEntries entries;
    private final IndexScope scope;
    private final ObjectChanges objects;
    private final Sorter undoSorter = new Sorter();
    private @Nullable SortedEntries undo;

    /** Reads the logs. */
    public RedoIndex(List<RedoLog> chosen, IndexScope scope, int threads) {
        logs = new OpenLogs(chosen, threads);
        this.scope = scope;
        objects = new ObjectChanges(logs);
        sorter = new Sorter();
        try {
            entries = logs.index(sorter, buffer -> new LogIndexer(buffer, containers, logs, scope));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public OpenLogs logs() {
        return logs;
    }

    public ContainerMap containers() {
        return containers;
    }

    public Transactions transactions() {
        return new Transactions(entries, containers);
    }

    /**
     * The changes of a block after one SCN and up to another. Of an undo block they may be none, and of a data block
     * only those that make it anew.
     */
    public BlockChanges changes(long blockKey, long after, long until) {
        return new BlockChanges(entries, logs, blockKey, after, until);
    }

    /**
     * The same, with all that a data block has had since it became this object's. The first call may read the logs
     * again.
     */
    public BlockChanges dataChanges(int dataObjectId, long blockKey, long after, long until) {
        return new BlockChanges(filed(dataObjectId, blockKey), logs, blockKey, after, until);
    }

    /** The same, with those of an undo block. The first call for a file with undo reads the logs again. */
    public BlockChanges undoChanges(long blockKey, long after, long until) {
        int file = IndexKeys.fileOf(blockKey);
        SortedEntries filed = containers.isUndoFile(file) && !scope.wholeFiles().get(file) ? undo() : entries;
        return new BlockChanges(filed, logs, blockKey, after, until);
    }

    /** Says that {@link #dataChanges} will be asked about an object, so that many can share one reading. */
    public void expect(int dataObjectId) {
        objects.expect(dataObjectId);
    }

    /** The key of the first slot in this block, if the logs use it as an undo segment's header; else -1. */
    public long slotsIn(long blockKey) {
        long entry = entries.seek(blockKey, 0);
        boolean header =
                entries.is(entry, blockKey) && entries.order(entry) == BlockChanges.order(0, BlockChanges.UNDO_HEADER);
        return header ? entries.value(entry) : -1;
    }

    /** Visits the keys of the blocks that have {@link #changes}, from one key to before another. */
    public void forEachBlock(long firstKey, long endKey, LongConsumer visitor) {
        forEachKey(entries, firstKey, endKey, visitor);
    }

    /** The same for the blocks that may have {@link #dataChanges} of an object. */
    public void forEachChangedBlock(int dataObjectId, long firstKey, long endKey, LongConsumer visitor) {
        forEachKey(filed(dataObjectId, firstKey), firstKey, endKey, visitor);
    }

    /** Visits the keys of the blocks that were at some time formatted or loaded for a data object. */
    public void forEachBlockOf(int dataObjectId, LongConsumer visitor) {
        long key = IndexKeys.object(dataObjectId);
        for (long entry = entries.seek(key, 0); entries.is(entry, key); entry++) {
            if (!entries.is(entry - 1, key) || entries.order(entry - 1) != entries.order(entry)) {
                visitor.accept(entries.order(entry));
            }
        }
    }

    /** Whether a block was at some time formatted or loaded for a data object. */
    public boolean madeFor(int dataObjectId, long blockKey) {
        long entry = entries.seek(IndexKeys.object(dataObjectId), blockKey);
        return entries.is(entry, IndexKeys.object(dataObjectId)) && entries.order(entry) == blockKey;
    }

    /** For each file and data object, the first and the last NOLOGGING range after one SCN and up to another. */
    public List<Unlogged> unlogged(long after, long until) {
        Map<Long, Unlogged> first = new LinkedHashMap<>();
        Map<Long, Unlogged> last = new LinkedHashMap<>();
        long end = entries.seek(IndexKeys.NOLOGGING, until + 1);
        for (long entry = entries.seek(IndexKeys.NOLOGGING, after + 1); entry < end; entry++) {
            long position = entries.value(entry);
            for (RedoRecord change = logs.record(position); change.next(); ) {
                if (change.operation() == Operation.NOLOGGING) {
                    Unlogged range =
                            new Unlogged(change.file(), change.dataObjectId(), change.scn(), logs.logOf(position));
                    first.putIfAbsent(IndexKeys.block(range.file(), range.dataObjectId()), range);
                    last.put(IndexKeys.block(range.file(), range.dataObjectId()), range);
                }
            }
        }
        return Stream.concat(first.values().stream(), last.values().stream()).toList();
    }

    /** When an SCN was written, or null if that was before these logs. */
    public @Nullable LocalDateTime timeOf(long scn) {
        long entry = entries.seek(IndexKeys.TIME, scn + 1) - 1;
        return entries.is(entry, IndexKeys.TIME) ? HeaderTime.of(entries.value(entry)) : null;
    }

    @Override
    public void close() {
        undoSorter.close();
        objects.close();
        sorter.close();
        logs.close();
    }

    private SortedEntries filed(int dataObjectId, long blockKey) {
        return scope.wholeFiles().get(IndexKeys.fileOf(blockKey)) ? entries : objects.of(dataObjectId);
    }

    private static void forEachKey(SortedEntries filed, long firstKey, long endKey, LongConsumer visitor) {
        for (long entry = filed.seek(firstKey, 0);
                entry < filed.size() && filed.key(entry) < endKey;
                entry = filed.seek(filed.key(entry) + 1, 0)) {
            visitor.accept(filed.key(entry));
        }
    }

    private synchronized SortedEntries undo() {
        if (undo == null) {
            undo = logs.index(undoSorter, buffer -> new UndoIndexer(buffer, scope));
        }
        return undo;
    }
}
