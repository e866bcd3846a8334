package io.github.unrman.redo.history;

import io.github.unrman.block.HeaderTime;
import io.github.unrman.block.redo.SessionInfo;
import io.github.unrman.block.redo.SlotChange;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.decoder.schema.Partition;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TableHistory;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.change.ChangeScan;
import io.github.unrman.redo.change.RowEvent;
import io.github.unrman.redo.change.TableLife;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.Transactions;
import io.github.unrman.redo.log.RecordReader;
import io.github.unrman.redo.log.RedoLog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The DDL on the table of one name, and its largest transactions, between two SCNs. */
public final class LoggedHistory {
    /** An event whose user is not yet known. */
    private record Found(
            TableHistory.Kind kind, String detail, long scn, Transactions.@Nullable Event commit, Counts rows) {}

    private static final class Counts {
        long inserted;
        long updated;
        long deleted;

        long total() {
            return inserted + updated + deleted;
        }
    }

    private final Recovery recovery;
    private final Transactions transactions;
    private final int mostTransactions;
    private final List<Found> ddl = new ArrayList<>();
    private final PriorityQueue<Found> largest = new PriorityQueue<>(
            Comparator.comparingLong((Found each) -> each.rows().total()).thenComparingLong(Found::scn));
    private final List<String> uncounted = new ArrayList<>();
    private final List<DdlSearch.Version> versions;

    /** The transaction whose rows are being counted. */
    private @Nullable Found counting;

    /**
     * Reads what happened after one SCN and up to another.
     *
     * @param name without its owner
     * @param definer gives null for an SCN at which no table has the name
     */
    public LoggedHistory(
            Recovery recovery,
            String name,
            LongFunction<@Nullable TableDefinition> definer,
            long first,
            long last,
            int mostTransactions) {
        this.recovery = recovery;
        this.mostTransactions = mostTransactions;
        transactions = recovery.index().transactions();
        versions = DdlSearch.between(recovery, name, definer, first, last);
        for (int i = 0; i < versions.size(); i++) {
            DdlSearch.Version version = versions.get(i);
            if (i > 0) {
                describe(versions.get(i - 1).table(), version.table(), version.scn());
            }
            long from = Math.max(version.scn(), first + 1);
            long to = i + 1 < versions.size() ? versions.get(i + 1).scn() - 1 : last;
            if (version.table() != null && from <= to && mostTransactions > 0) {
                count(version.table(), from, to);
            }
        }
    }

    /** Whether the table existed at any time. */
    public boolean hasTable() {
        return versions.stream().anyMatch(version -> version.table() != null);
    }

    /** In order. */
    public List<TableHistory.Event> events() {
        List<Found> all = new ArrayList<>(ddl);
        all.addAll(largest);
        all.sort(Comparator.comparingLong(Found::scn));
        Map<List<Long>, String> users =
                users(all.stream().map(Found::commit).filter(Objects::nonNull).toList());
        List<TableHistory.Event> events = new ArrayList<>();
        for (Found each : all) {
            Transactions.Event commit = each.commit();
            // DDL changes a segment before it commits, and holds the table's lock from its beginning.
            long beginning = commit == null || each.kind() == TableHistory.Kind.TRANSACTION
                    ? -1
                    : transactions.beginning(commit);
            long before = Math.max(versions.get(0).scn(), (beginning < 0 ? each.scn() : beginning) - 1);
            events.add(new TableHistory.Event(
                    each.kind(),
                    each.detail(),
                    each.scn(),
                    commit == null ? recovery.checkpoint(each.scn()).time() : HeaderTime.of(commit.stamp()),
                    before,
                    commit == null ? null : commit.xid().toString(),
                    commit == null ? null : users.get(List.of(commit.slotKey(), commit.wrap())),
                    each.rows().inserted,
                    each.rows().updated,
                    each.rows().deleted));
        }
        return events;
    }

    /** In words, the stretches whose transactions could not all be counted. */
    public List<String> uncounted() {
        return List.copyOf(uncounted);
    }

    private void describe(@Nullable TableDefinition before, @Nullable TableDefinition after, long scn) {
        if (before == null
                || after == null
                || before.name().objectId() != after.name().objectId()) {
            if (before != null) {
                addDdl(TableHistory.Kind.DROP, "", scn);
            }
            if (after != null) {
                addDdl(TableHistory.Kind.CREATE, "", scn);
            }
            return;
        }
        List<String> old = DdlSearch.columnsOf(before);
        List<String> now = DdlSearch.columnsOf(after);
        List<String> details = new ArrayList<>();
        old.stream().filter(column -> !now.contains(column)).forEach(column -> details.add("-" + column));
        now.stream().filter(column -> !old.contains(column)).forEach(column -> details.add("+" + column));
        Set<Integer> segments = after.dataObjectIds();
        List<Partition> replaced = before.partitions().stream()
                .filter(each -> each.segment() != null
                        && !segments.contains(each.segment().dataObjectId()))
                .toList();
        boolean emptied = !replaced.isEmpty() && replaced.stream().allMatch(each -> isEmpty(after, each.name(), scn));
        replaced.stream()
                .filter(each -> !each.name().isEmpty())
                .forEach(each -> details.add("partition " + each.name()));
        // A deferred segment, or an interval's partition, comes with the first row and is no DDL.
        if (!details.isEmpty() || !replaced.isEmpty() || segments.equals(before.dataObjectIds())) {
            addDdl(
                    emptied ? TableHistory.Kind.TRUNCATE : TableHistory.Kind.ALTER,
                    details.isEmpty() && !emptied && !replaced.isEmpty() ? "new segment" : String.join(", ", details),
                    scn);
        }
    }

    private boolean isEmpty(TableDefinition table, String partition, long scn) {
        return table.layout().storage() != Storage.INDEX_ORGANIZED
                && table.partitions().stream()
                        .anyMatch(each -> each.name().equals(partition)
                                && (each.segment() == null
                                        || recovery.asOf(scn)
                                                .map(each.segment(), false)
                                                .claims()
                                                .isEmpty()));
    }

    private void addDdl(TableHistory.Kind kind, String detail, long scn) {
        List<Transactions.Event> commits = new ArrayList<>();
        transactions.forEachCommit(commit -> {
            if (commit.scn() == scn) {
                commits.add(commit);
            }
        });
        ddl.add(new Found(kind, detail, scn, commits.size() == 1 ? commits.get(0) : null, new Counts()));
    }

    private void count(TableDefinition table, long from, long to) {
        try {
            TableLife life = TableLife.unchanged(table);
            try (ChangeScan scan = new ChangeScan(recovery, life, recovery.filesOf(life.segments()), from, to)) {
                long whole = scan.firstWhole();
                if (whole > from) {
                    uncounted.add("Transactions before SCN " + whole + " are left out: one began before the logs.");
                }
                scan.forEachEvent(whole, this::add);
            }
            keepIfLarge();
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            counting = null;
            uncounted.add("Not all transactions from SCN " + from + " to " + to + " are counted: " + e.problem() + ".");
        }
    }

    private void add(RowEvent event) {
        Found open = counting;
        if (open == null || !Objects.equals(open.commit(), event.transaction())) {
            keepIfLarge();
            open = new Found(
                    TableHistory.Kind.TRANSACTION, "", event.commit().scn(), event.transaction(), new Counts());
            counting = open;
        }
        switch (event.kind()) {
            case INSERT -> open.rows().inserted++;
            case UPDATE -> open.rows().updated++;
            case DELETE -> open.rows().deleted++;
            case TRUNCATE -> {}
        }
    }

    private void keepIfLarge() {
        if (counting != null) {
            largest.add(counting);
            counting = null;
        }
        if (largest.size() > mostTransactions) {
            largest.remove();
        }
    }

    /** By slot and wrap. Only the logs in which the transactions began are read. */
    private Map<List<Long>, String> users(List<Transactions.Event> commits) {
        Map<List<Long>, String> users = new HashMap<>();
        Set<Long> beginnings =
                new HashSet<>(commits.stream().map(transactions::beginning).toList());
        for (RedoLog log : recovery.index().logs().all()) {
            if (beginnings.stream()
                    .anyMatch(scn -> scn >= log.header().first().scn()
                            && scn < log.header().next().scn())) {
                RecordReader.pass(log, (record, offset) -> {
                    List<Long> begun = null;
                    while (beginnings.contains(record.scn()) && record.next()) {
                        String user = SessionInfo.loginUser(record);
                        if (record.operation() == Operation.BEGIN && SlotChange.beginsOrEnds(record)) {
                            begun = List.of(
                                    IndexKeys.slot(record.container(), record.undoSegment(), SlotChange.slotOf(record)),
                                    SlotChange.wrapOf(record));
                        } else if (begun != null && user != null) {
                            users.put(begun, user);
                        }
                    }
                });
            }
        }
        return users;
    }
}
