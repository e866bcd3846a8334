package io.github.unrman.redo.index;

import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.redo.log.OpenLogs;
import io.github.unrman.redo.sort.RunBuffer;
import io.github.unrman.redo.sort.SortedEntries;
import io.github.unrman.redo.sort.Sorter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Files the changes of a data object by block when they are first asked for, since most redo is about other tables. It
 * is safe for many threads.
 */
final class ObjectChanges implements AutoCloseable {
    /** Each may read most of the logs again, so the one after these files every object. */
    private static final int MAX_PASSES = 8;

    private final OpenLogs logs;
    private final Map<Integer, SortedEntries> filed = new ConcurrentHashMap<>();
    private final Set<Integer> expected = new TreeSet<>();
    private final List<Sorter> sorters = new ArrayList<>();
    private volatile @Nullable SortedEntries all;

    ObjectChanges(OpenLogs logs) {
        this.logs = logs;
    }

    /** Whether a change to a data block does not say whose that is. It then counts for every object. */
    static boolean isAnonymous(RedoRecord change) {
        return change.blockClass() == RedoRecord.DATA_CLASS && isNoObject(change.dataObjectId());
    }

    private static boolean isNoObject(int dataObjectId) {
        return dataObjectId == 0 || dataObjectId == -1;
    }

    /** Lets an object share the next pass. */
    synchronized void expect(int dataObjectId) {
        if (!filed.containsKey(dataObjectId) && !isNoObject(dataObjectId)) {
            expected.add(dataObjectId);
        }
    }

    SortedEntries of(int dataObjectId) {
        SortedEntries known = find(dataObjectId);
        return known != null ? known : read(dataObjectId);
    }

    @Override
    public synchronized void close() {
        sorters.forEach(Sorter::close);
    }

    private @Nullable SortedEntries find(int dataObjectId) {
        SortedEntries own = filed.get(dataObjectId);
        return own != null ? own : all;
    }

    private synchronized SortedEntries read(int dataObjectId) {
        SortedEntries known = find(dataObjectId);
        if (known != null) {
            return known;
        }
        expected.add(dataObjectId);
        int[] ids = sorters.size() < MAX_PASSES && !isNoObject(dataObjectId)
                ? expected.stream().mapToInt(id -> id).toArray()
                : null;
        Sorter sorter = new Sorter();
        sorters.add(sorter);
        SortedEntries entries =
                logs.indexAgain(ids, sorter, buffer -> (record, position) -> file(record, position, ids, buffer));
        expected.forEach(id -> filed.put(id, entries));
        expected.clear();
        all = ids == null ? entries : null;
        return entries;
    }

    private static void file(RedoRecord record, long position, int @Nullable [] ids, RunBuffer buffer) {
        while (record.next()) {
            if (!record.isOnUndo()
                    && LogIndexer.changesBlock(record)
                    && (ids == null || isAnonymous(record) || Arrays.binarySearch(ids, record.dataObjectId()) >= 0)) {
                BlockChanges.file(record, position, buffer);
            }
        }
    }
}
