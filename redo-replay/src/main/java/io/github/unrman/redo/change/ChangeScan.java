package io.github.unrman.redo.change;

import io.github.unrman.block.Block;
import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.HeaderTime;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.decoder.scan.LooseRows;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.RowLayout;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.model.Column;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.index.Transactions;
import io.github.unrman.redo.sort.RunBuffer;
import io.github.unrman.redo.sort.SortedEntries;
import io.github.unrman.redo.sort.Sorter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads a table's committed changes, in commit order. Closing it removes its temporary files. */
public final class ChangeScan implements AutoCloseable {
    private interface Visitor {
        void change(
                RowEvent event,
                int dataObjectId,
                long address,
                @Nullable List<@Nullable Block> row,
                @Nullable List<@Nullable Block> older);
    }

    private final Recovery recovery;
    private final RedoIndex index;
    private final TableLife life;
    private final long from;
    private final long to;
    private final ChangedSegments segments;
    private final StepIndex steps;

    /** The commits are those from one SCN to another, both included. */
    public ChangeScan(Recovery recovery, TableLife life, IntPredicate files, long from, long to) {
        this.recovery = recovery;
        this.life = life;
        this.from = from;
        this.to = to;
        index = recovery.index();
        TableDefinition table = life.table();
        if (table.refusal() != null) {
            throw Refusal.of(Reason.UNSUPPORTED, table.refusal());
        }
        Map<Integer, Tablespace> tablespaces = new HashMap<>();
        life.segments().forEach(segment -> tablespaces.put(segment.dataObjectId(), segment.tablespace()));
        segments = new ChangedSegments(
                tablespaces.keySet().stream().mapToInt(id -> id).toArray(), files, tablespaces, table.layout());
        for (RedoIndex.Unlogged range : index.unlogged(from - 1, to)) {
            if (files.test(range.file()) && tablespaces.keySet().stream().anyMatch(range::mayBeOf)) {
                throw range.refusal();
            }
        }
        steps = new StepIndex(index, segments, from, to, table.origin() == null);
    }

    /** The first SCN from which no commit is of a transaction that may have changed the table before the logs begin. */
    public long firstWhole() {
        List<Transactions.Event> early = new ArrayList<>();
        index.transactions().forEachCommit(commit -> {
            if (commit.scn() >= from
                    && commit.scn() <= to
                    && index.transactions().beginning(commit) < recovery.firstScn()) {
                early.add(commit);
            }
        });
        List<Transactions.Event> cut = early.isEmpty() || life.table().origin() == null
                ? early
                : new EarlyTransactions(recovery, steps, early).thatChanged(life.segments());
        return cut.stream().mapToLong(commit -> commit.scn() + 1).max().orElse(from);
    }

    /**
     * Reads the changes that committed from an SCN on.
     *
     * @param first no earlier than {@link #firstWhole}
     * @param consumer takes each batch, as {@link LooseRows} lays it out, with the events of its rows
     */
    public void run(
            long first, List<Column> columns, boolean withOlder, BiConsumer<ColumnBatch, List<RowEvent>> consumer) {
        requireReadable(columns);

        List<RowEvent> events = new ArrayList<>();
        LooseRows rows = new LooseRows(life.table(), recovery.backup(), columns, withOlder, batch -> {
            consumer.accept(batch, events);
            events.clear();
        });
        forEachChange(first, (event, dataObjectId, address, row, older) -> {
            events.add(event);
            rows.add(dataObjectId, address, row, older);
        });
        rows.flush();
    }

    /** Visits the same changes without their values. */
    public void forEachEvent(long first, Consumer<RowEvent> visitor) {
        forEachChange(first, (event, dataObjectId, address, row, older) -> visitor.accept(event));
    }

    private void forEachChange(long first, Visitor visitor) {
        steps.requireUnderstood(first, to);
        Map<Integer, Integer> overflows = life.overflows();
        RowLayout layout = segments.layout();
        try (PieceHistory history = new PieceHistory(recovery, segments);
                Sorter sorter = new Sorter()) {
            KnownPieces known = new KnownPieces(history);
            SortedEntries commits = commits(sorter, first);
            for (long entry = 0; entry < commits.size(); entry++) {
                Transactions.Event commit =
                        Transactions.Event.commit(commits.order(entry), commits.key(entry), commits.value(entry));
                boolean builds = commit.slotKey() == StepIndex.BUILDS;
                Checkpoint moment = builds
                        ? recovery.checkpoint(commit.scn())
                        : new Checkpoint(commit.scn(), HeaderTime.of(commit.stamp()));
                ChangeTracker.Sink sink = (kind, step, address, row, older) -> visitor.change(
                        new RowEvent(kind, step.place().scn(), moment, builds ? null : commit, address != 0),
                        step.dataObjectId(),
                        address,
                        row.values(),
                        older == null ? null : older.values());
                read(
                        commit,
                        layout.storage() == Storage.INDEX_ORGANIZED
                                ? new KeyTracker(history, known, layout.keyColumns(), overflows, sink)
                                : new RowTracker(history, known, sink));
                if (life.truncations().contains(commit.scn()) && !commits.is(entry + 1, commit.scn())) {
                    visitor.change(
                            new RowEvent(
                                    RowEvent.Kind.TRUNCATE,
                                    commit.scn(),
                                    moment,
                                    commits.is(entry - 1, commit.scn()) ? null : commit,
                                    false),
                            0,
                            0,
                            null,
                            null);
                }
            }
        }
    }

    /** Whether the logs that were read change the table's rows at any time. */
    public boolean isInLogs() {
        return !steps.files().isEmpty();
    }

    @Override
    public void close() {
        steps.close();
    }

    private void requireReadable(List<Column> columns) {
        if (steps.files().stream().map(index.containers()::ofFile).distinct().count() > 1) {
            throw Refusal.of(
                    Reason.AMBIGUOUS,
                    "the logs change that object in several containers, in datafiles " + new TreeSet<>(steps.files()),
                    Remedy.use(Setting.DATAFILE, "to choose one"));
        }
        for (ColumnDefinition column : life.table().columns()) {
            if (column.stored() != null
                    && columns.stream().anyMatch(each -> each.name().equals(column.name()))
                    && column.stored().columns().anyMatch(part -> part.lob() && !keepsInRow(part.position()))) {
                throw Refusal.of(
                        Reason.UNSUPPORTED,
                        "column " + column.name()
                                + ": the changes of LOBs can be read only where the dictionary shows that they are stored in the row",
                        Remedy.use(Setting.EXCLUDE, column.name(), "for those of the other columns"));
            }
        }
    }

    /** Any other LOB can change with no change to its row. */
    private boolean keepsInRow(int position) {
        return life.table().partitions().stream()
                .filter(partition -> partition.segment() != null)
                .map(partition -> partition.lobs().get(position))
                .allMatch(lob -> lob != null && lob.inRow());
    }

    private SortedEntries commits(Sorter sorter, long first) {
        RunBuffer buffer = sorter.newBuffer();
        index.transactions().forEachCommit(commit -> {
            if (commit.scn() >= first && commit.scn() <= to) {
                StepIndex.Range range = rangeOf(commit);
                if (!range.isEmpty() || life.truncations().contains(commit.scn())) {
                    buffer.add(commit.scn(), commit.slotKey(), commit.value());
                }
            }
        });
        StepIndex.Range builds = steps.of(StepIndex.BUILDS, first, to);
        LongStream.range(builds.first(), builds.end())
                .map(steps::scn)
                .distinct()
                .forEach(scn -> buffer.add(scn, StepIndex.BUILDS, 0));
        buffer.flush();
        return sorter.sorted();
    }

    private StepIndex.Range rangeOf(Transactions.Event commit) {
        long beginning = commit.slotKey() == StepIndex.BUILDS
                ? commit.scn()
                : index.transactions().beginning(commit);
        return steps.of(commit.slotKey(), beginning, commit.scn());
    }

    private void read(Transactions.Event commit, ChangeTracker tracker) {
        Step[] current = new Step[1];
        try {
            steps.forEachStep(rangeOf(commit), step -> {
                current[0] = step;
                if (step.operation() == Operation.LOAD) {
                    if (commit.slotKey() != StepIndex.BUILDS) {
                        requireKept(step, commit);
                    }
                    tracker.takeLoad(
                            step.at(new RecordOrder(
                                    commit.scn(), RecordOrder.LAST, step.place().position())),
                            step.place().scn());
                } else {
                    tracker.take(step);
                }
            });
            tracker.finish();
        } catch (MalformedBlock | DamagedBlock e) {
            Step step = current[0];
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    index.logs().logOf(step.place().position()) + ": operation " + Operation.name(step.operation())
                            + " of transaction " + commit.xid() + " at SCN "
                            + step.place().scn() + " cannot be read: " + e.getMessage()
                            + ". The last SCN that can be reached is " + (commit.scn() - 1));
        }
    }

    private void requireKept(Step load, Transactions.Event commit) {
        long loaded = load.place().scn();
        boolean overwritten = index.changes(IndexKeys.block(load.file(), load.rdba()), loaded, commit.scn())
                        .lastNew()
                >= 0;
        if (overwritten || !steps.movedMark(load.dataObjectId(), loaded, commit.scn())) {
            throw new MalformedBlock(
                    "its direct load was taken back in part, or did not raise the high-water mark in a known way");
        }
    }
}
