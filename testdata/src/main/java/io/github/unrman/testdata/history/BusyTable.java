package io.github.unrman.testdata.history;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.history.cache.CachedFile;
import io.github.unrman.testdata.history.heap.Heap;
import io.github.unrman.testdata.history.heap.Transaction;
import io.github.unrman.testdata.history.log.ArchivedLog;
import io.github.unrman.testdata.history.undo.UndoSegment;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * One large table under millions of changes to single rows at random places. It runs the same transactions as a
 * {@link Scenario}, but keeps no past: each log is written as it fills, and only the first moment can be backed up.
 */
public final class BusyTable {
    public static final String NAME = "APP.ACCOUNTS";

    private static final String COLUMNS =
            "ID NUMBER(10), BALANCE NUMBER(9), STATUS VARCHAR2(10), SEEN DATE, REMARKS VARCHAR2(200)";
    private static final int BALANCE = 1;
    private static final int STATUS = 2;
    private static final int SEEN = 3;
    private static final List<String> STATUSES = List.of("OPEN", "OVERDRAWN", "FROZEN", "DORMANT");
    private static final LocalDateTime FIRST_SEEN = LocalDateTime.of(2026, 1, 1, 0, 0);
    private static final int REMARKS_LENGTH = 160;
    private static final int SESSIONS = 4;
    private static final int CHANGES_PER_COMMIT = 10;
    private static final int UPDATES_PER_DELETE = 7;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Server server;
    private final History start;
    private final Heap heap;
    private final long[] addresses;
    private final int[] balances;
    private final BitSet deleted = new BitSet();
    private ArchivedLog log;

    /** Writes the database into one folder, which must stay, and a copy of its datafiles into another. */
    public BusyTable(int rows, Path origin, Path copy) {
        Scenario scenario = new Scenario(1)
                .tenancy(Tenancy.NON_CDB)
                .blockSizes(8192, 8192)
                .logsPerThread(1)
                .only(Activity.UNDO_REUSE, Activity.DELAYED_CLEANOUT);
        Table[] table = new Table[1];
        server = new Server(
                scenario,
                origin,
                container -> table[0] = container
                        .table(NAME, COLUMNS)
                        .in(container.tablespace("ACCOUNTS"))
                        .rows(rows, row -> row((int) row, (int) row)));
        long firstScn = server.idleScn();
        start = new History(scenario, server, firstScn, firstScn, OptionalLong.empty());
        start.quietCopy(firstScn).writeTo(copy);
        server.home.files.forEach(CachedFile::keepNoVersions);
        log = new ArchivedLog(origin, 1, start.archive.switches().sequenceAt(1, firstScn) - 1, 0, firstScn);

        WrittenSegment segment = server.written.segment(table[0]);
        heap = server.home.heapOfFixedSize(segment);
        addresses = new long[rows];
        Arrays.setAll(addresses, row -> RowAddress.of(segment.blockOf(row).address(), segment.slotOf(row)));
        balances = new int[rows];
        Arrays.setAll(balances, row -> row);
    }

    /** Commits so many inserts, updates and deletes, in several sessions at once, and writes their log into a folder. */
    public Path nextLog(int changes, Path folder) {
        Transaction[] open = new Transaction[SESSIONS];
        Arrays.setAll(open, session -> server.home.instances.get(0).begin());
        for (int done = 0; done < changes; done++) {
            int row = random.nextInt(addresses.length);
            // Each session has rows of its own, so none waits for a lock.
            int session = row % SESSIONS;
            change(open[session], row);
            if (random.nextInt(CHANGES_PER_COMMIT) == 0) {
                open[session].commit();
                open[session] = server.home.instances.get(0).begin();
            }
        }
        Arrays.stream(open).forEach(Transaction::commit);
        int sequence = log.sequence() + 1;
        log = new ArchivedLog(folder.resolve("1_" + sequence + ".arc"), 1, sequence, log.nextScn(), server.idleScn());
        start.archive.write(log);
        server.records.clear();
        server.home.undoSegments.values().forEach(UndoSegment::forgetEnded);
        return log.path();
    }

    /** The time of the last change. */
    public LocalDateTime time() {
        return start.timeOf(log.nextScn());
    }

    public long rowCount() {
        return (long) addresses.length - deleted.cardinality();
    }

    /** The sum of the column BALANCE, which every change moves. */
    public long balance() {
        return Arrays.stream(balances).asLongStream().sum();
    }

    private void change(Transaction transaction, int row) {
        int balance = random.nextInt(1_000_000_000);
        if (deleted.get(row)) {
            byte[][] cells = Cells.row(Arrays.asList(row(row, balance)));
            addresses[row] = heap.insertBeside(transaction, addresses[row], cells);
            deleted.clear(row);
        } else if (random.nextInt(UPDATES_PER_DELETE + 1) == 0) {
            heap.delete(transaction, addresses[row]);
            deleted.set(row);
            balance = 0;
        } else {
            SortedMap<Integer, byte[]> cells = new TreeMap<>();
            cells.put(BALANCE, Cells.of(balance));
            cells.put(SEEN, Cells.of(FIRST_SEEN.plusSeconds(balance / 100)));
            if (random.nextInt(4) == 0) {
                cells.put(STATUS, Cells.of(Scenario.pick(random, STATUSES)));
            }
            heap.update(transaction, addresses[row], cells);
        }
        balances[row] = balance;
    }

    private static Object[] row(int row, int balance) {
        String remarks = ("Account " + row + ", opened by post. ").repeat(7).substring(0, REMARKS_LENGTH);
        return new Object[] {row + 1, balance, STATUSES.get(row % STATUSES.size()), FIRST_SEEN, remarks};
    }
}
