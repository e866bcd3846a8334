package io.github.unrman.testdata.history;

import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Clock;
import io.github.unrman.testdata.history.heap.Heap;
import io.github.unrman.testdata.history.heap.Transaction;
import io.github.unrman.testdata.history.space.FileSpace;
import io.github.unrman.testdata.history.space.HeapSpace;
import io.github.unrman.testdata.storage.Datafile;
import io.github.unrman.testdata.value.RowIds;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What jobs and DDL do to the rows of one container's dictionary. Columns are named by stored position, from 1. */
final class DictionaryWork {
    private static final int IN_RECYCLE_BIN = 0x80;
    private static final int OBJ_NAME = 4;
    private static final int COL_NAME = 6;
    private static final int CDEF_ENABLED = 10;
    private static final long DEFERRED = 1L << 34;

    private final Tenant tenant;
    private final Clock clock;
    private final Heap tab;
    private final Heap col;
    private final Heap obj;
    private final Heap seg;
    private final Heap user;
    private final Heap recycleBin;

    DictionaryWork(Tenant tenant, Clock clock) {
        this.tenant = tenant;
        this.clock = clock;
        tab = tenant.dictionary("tab$", 1, 1);
        col = tenant.dictionary("col$", 5, 1);
        obj = tenant.dictionary("obj$", 0, 0);
        seg = tenant.dictionary("seg$", 2, 3);
        user = tenant.dictionary("user$", 1, 1);
        recycleBin = tenant.dictionary("recyclebin$", 0, 0);
    }

    /** Sets spare6 of SYS's row. */
    void logIn(Transaction transaction) {
        update(transaction, user, List.of(0), Map.of(25, now()));
    }

    /** Sets rowcnt, blkcnt, empcnt, avgspc, chncnt, avgrln, analyzetime and samplesize; and the segment's size. */
    void gatherStatistics(Transaction transaction, LiveTable table) {
        int rows = table.rows.size();
        HeapSpace space = table.heap().space();
        update(
                transaction,
                tab,
                id(table),
                Map.of(16, rows, 17, space.blocks().size(), 18, 0, 19, 0, 20, 0, 21, 61, 24, now(), 25, rows));
        update(
                transaction,
                seg,
                place(table.heap()),
                Map.of(5, 8 * space.extents().size(), 6, space.extents().size()));
    }

    /** The new column's row is that of QTY but for its name and numbers. */
    TableModel.Column addColumn(Transaction transaction, LiveTable table) {
        int count = table.columns().size() + 1;
        String name = "ADDED" + count;
        byte[][] row = find(col, id(table)).stream()
                .map(address -> col.chain(address).cells())
                .filter(cells -> Arrays.equals(cells[COL_NAME - 1], Cells.of("QTY")))
                .findFirst()
                .orElseThrow();
        Map.of(2, count, 3, count, COL_NAME, name, 15, count)
                .forEach((position, value) -> row[position - 1] = Cells.of(value));
        update(transaction, tab, id(table), Map.of(8, count, 28, count, 29, count));
        col.insert(transaction, row);
        update(transaction, obj, id(table), Map.of(9, now(), 10, now()));
        return new TableModel.Column(name, "NUMBER(9)");
    }

    /** Copies a table's rows under another id and name, with no header block and the property of a deferred segment. */
    void createLike(Transaction transaction, LiveTable table, String name, int id) {
        copy(transaction, obj, table, Map.of(1, id, 2, id, OBJ_NAME, name, 8, now(), 9, now(), 10, now()));
        copy(transaction, tab, table, Map.of(1, id, 2, id, 4, 0, 5, 0, 30, DEFERRED));
        copy(transaction, col, table, Map.of(1, id));
    }

    /** Clears cdef$.enabled. */
    void disableKey(Transaction transaction, LiveTable table) {
        Heap constraints = tenant.dictionary("cdef$", 1, 1);
        SortedMap<Integer, byte[]> cells = new TreeMap<>(Map.of(CDEF_ENABLED - 1, Cells.of(null)));
        constraints.update(transaction, find(constraints, id(table)).get(0), cells);
    }

    void truncate(Transaction transaction, LiveTable table, int dataObjectId) {
        renumber(transaction, tab, table.heap(), dataObjectId);
    }

    void truncatePartition(Transaction transaction, Heap partition, int dataObjectId) {
        renumber(transaction, tenant.dictionary("tabpart$", 0, 0), partition, dataObjectId);
    }

    private void renumber(Transaction transaction, Heap owners, Heap heap, int dataObjectId) {
        update(transaction, seg, place(heap), Map.of(5, 8, 6, 1, 18, dataObjectId));
        update(transaction, owners, List.of(heap.objectId()), Map.of(2, dataObjectId));
        update(transaction, obj, List.of(heap.objectId()), Map.of(2, dataObjectId, 9, now()));
    }

    void addFile(Transaction transaction, FileSpace space) {
        long scn = clock.atOneScn(() -> {});
        Datafile file = tenant.addFile(space, clock.at(scn));
        update(
                transaction,
                tenant.dictionary("file$", 0, 0),
                List.of(file.number()),
                Map.of(4, file.tablespaceNumber(), 8, scn >>> 32, 9, scn & 0xFFFFFFFFL));
    }

    /** Sets online$, scnwrp and scnbas. */
    void takeOffline(Transaction transaction, FileSpace space, long scn) {
        update(
                transaction,
                tenant.dictionary("ts$", 2, 1),
                List.of(space.number()),
                Map.of(4, 2, 10, scn >>> 32, 11, scn & 0xFFFFFFFFL));
    }

    void rename(Transaction transaction, LiveTable table, String name) {
        update(transaction, obj, id(table), Map.of(OBJ_NAME, name, 9, now(), 10, now()));
    }

    /** Gives spare4 values of other lengths, until the row has been written anew more often than its block has room. */
    void compactObjectBlock(Transaction transaction, LiveTable table) {
        for (int i = 0; i < obj.mostPieceBytes() / 50; i++) {
            update(transaction, obj, id(table), Map.of(19, "x".repeat(1 + i % 2)));
        }
    }

    void recycle(Transaction transaction, LiveTable table) {
        int id = table.model.objectId();
        List<Object> place = place(table.heap());
        byte[][] object = obj.chain(find(obj, id(table)).get(0)).cells();
        byte[][] row = Cells.row(Arrays.asList(
                id,
                null,
                null,
                0,
                1,
                place.get(0),
                place.get(1),
                place.get(2),
                now(),
                clock.scn(),
                null,
                30,
                id,
                id,
                id));
        row[1] = object[2];
        row[2] = object[OBJ_NAME - 1];
        recycleBin.insert(transaction, row);
        String name = "BIN$" + RowIds.text(id, 1, 5, 3) + "gUw==$0";
        update(transaction, obj, id(table), Map.of(OBJ_NAME, name, 9, now(), 14, IN_RECYCLE_BIN));
    }

    void purge(Transaction transaction, LiveTable table) {
        for (Heap heap : List.of(col, tab, obj)) {
            find(heap, id(table)).forEach(row -> heap.delete(transaction, row));
        }
        find(seg, place(table.heap())).forEach(row -> seg.delete(transaction, row));
    }

    private static void update(Transaction transaction, Heap heap, List<Object> key, Map<Integer, Object> values) {
        SortedMap<Integer, byte[]> cells = new TreeMap<>();
        values.forEach((position, value) -> cells.put(position - 1, Cells.of(value)));
        heap.update(transaction, find(heap, key).get(0), cells);
    }

    private static void copy(Transaction transaction, Heap heap, LiveTable table, Map<Integer, Object> values) {
        for (long address : find(heap, id(table))) {
            byte[][] row = heap.chain(address).cells();
            values.forEach((position, value) -> row[position - 1] = Cells.of(value));
            heap.insert(transaction, row);
        }
    }

    private static List<Long> find(Heap heap, List<Object> leadingValues) {
        return heap.rowsStartingWith(Cells.row(leadingValues));
    }

    private static List<Object> id(LiveTable table) {
        return List.of(table.model.objectId());
    }

    private static List<Object> place(Heap heap) {
        Block header = heap.space().header();
        Datafile file = header.file().datafile();
        return List.of(file.tablespaceNumber(), file.relativeNumber(), header.number());
    }

    private LocalDateTime now() {
        return clock.at(clock.scn()).time();
    }
}
