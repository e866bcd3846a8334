package io.github.unrman.internal.diff;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.decoder.scan.UnchangedBlocks;
import io.github.unrman.decoder.scan.UnchangedRows;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.options.RecoveryTarget;
import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.scan.ColumnPatterns;
import io.github.unrman.internal.scan.Request;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.internal.snapshot.Candidates;
import io.github.unrman.internal.snapshot.Chooser;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.Snapshot;
import io.github.unrman.internal.snapshot.SnapshotTable;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a table in two snapshots, and the SCNs at which both can be read. */
public final class TableDiff {
    /** How one snapshot is chosen. */
    public record Side(@Nullable String tag, @Nullable RecoveryTarget moment) {}

    public static final Option<Side> FROM = Option.of("from", null);
    public static final Option<Side> TO = Option.of("to", null);
    public static final Option<List<String>> KEY = Option.of("key", List.of());

    private final Repository repository;
    private final Options options;
    private final List<String> notes = new ArrayList<>();
    private final Repository earlier;
    private final Repository later;

    public TableDiff(Repository repository, Options options) {
        repository.requireExactRows("a difference");
        Side from = options.find(FROM);
        Side to = options.find(TO);
        if (from == null) {
            throw Refusal.usage("a difference needs an earlier moment: a tag, a time or an SCN");
        }
        if (Stream.of(Option.QUERY, Option.LOBS_TO, Option.PARTITIONS).anyMatch(options::isSet)) {
            throw Refusal.usage("a difference takes no query, partition or folder for LOBs; leave that out");
        }
        this.repository = repository;
        OutputFormat<?> format = options.get(Option.FORMAT);
        if (format.companionExtension() != null) {
            throw Refusal.usage("SQL*Loader only inserts rows, so it cannot undo a difference; write a SQL script");
        }
        this.options = format.isForOracle()
                ? options.with(Option.BEFORE, true).with(Option.ROWID, false).with(Option.ROW_STATE, false)
                : options;
        later = to == null ? repository : open(to, "later");
        earlier = open(from, "earlier");
        if (header(earlier).database().dbid() != header(later).database().dbid()) {
            throw Refusal.of(
                    Reason.MISMATCH,
                    "the two moments are of different databases",
                    Remedy.use(Setting.DBID, "to choose one"));
        }
    }

    /** Reads what differs in the two snapshots. The plan then pairs those rows, any number of times. */
    public TablePlan<?> plan(String name) {
        SnapshotTable now = find(later, name, null);
        SnapshotTable then = find(earlier, name, now);
        now = now == null && then != null ? find(later, name, then) : now;
        if (then == null && now == null) {
            // This refuses a name that is unknown, with the nearest ones.
            throw Refusal.of(Reason.NOT_FOUND, later.table(name).origin() + " is in the recycle bin at both moments");
        }
        try {
            return compare(plannable(earlier, then), plannable(later, now), true);
        } catch (Refusal e) {
            e.throwUnless(Refusal.Kind.UNSETTLED);
        }
        then = settled(earlier, then);
        now = settled(later, now);
        try {
            return compare(then, now, true);
        } catch (Refusal e) {
            // A definition that is in doubt may need the rows of unchanged blocks to confirm it.
            e.throwUnless(Refusal.Kind.UNSETTLED);
            return compare(then, now, false);
        }
    }

    private TablePlan<?> compare(@Nullable SnapshotTable then, @Nullable SnapshotTable now, boolean sift) {
        SnapshotTable table = Objects.requireNonNull(now == null ? then : now);
        ComparedColumns columns;
        try {
            columns = new ComparedColumns(then == null ? table : then, table, table.withoutPatterns(options));
        } catch (Refusal e) {
            throw e.about(table.origin().toString());
        }
        BlockPlan before = then == null ? null : then.plan(columns.earlier());
        BlockPlan after = now == null ? null : now.plan(columns.later());
        Checkpoint from =
                before == null ? header(earlier).checkpoint() : before.scan().checkpoint();
        Checkpoint to =
                after == null ? header(later).checkpoint() : after.scan().checkpoint();
        if (from.scn() > to.scn()) {
            throw Refusal.usage(
                    "the earlier moment is SCN " + from.scn() + ", which is after the later one, SCN " + to.scn(),
                    Remedy.use(Setting.TO, "for a moment after it, or latest. By default it is the newest backup"));
        }
        boolean oneHistory = header(earlier).resetlogsId() == header(later).resetlogsId();
        if (sift && before != null && after != null && oneHistory && columns.sameBlockMeansSameRows()) {
            UnchangedRows rows = new UnchangedRows();
            BlockSet unchanged = unchangedBlocks(before, after, rows);
            before = before.with(before.scan().without(unchanged).filteredBy(rows.earlier()));
            after = after.with(after.scan().without(unchanged).filteredBy(rows.later()));
        }
        RowCodec codec = columns.codec();
        RowSpill old = spill(before, codec, columns.earlierPlaces());
        RowSpill current =
                spill(after, codec, IntStream.range(0, codec.columns().size()).toArray());
        List<String> all = new ArrayList<>(notes);
        all.addAll(columns.notes());
        if (Stream.of(before, after)
                .anyMatch(plan -> plan != null && plan.scan().hasDecrypted(plan.blocks()))) {
            all.add(ScanOutcome.DECRYPTED);
        }
        if (then == null || now == null) {
            all.add("The table does not exist at the " + (then == null ? "earlier" : "later") + " moment.");
        }
        if (from.scn() == to.scn()) {
            all.add("Both moments stand for the same SCN, so nothing can differ. Only archived logs tell what happened"
                    + " since the newest backup.");
        }
        all.add("The difference is from SCN " + from.scn() + " (" + from.timeText() + ") to " + to.scn() + ".");
        Request request = Request.over(options, DiffPlan.columns(codec.columns(), options.get(Option.BEFORE)), all);
        TableHeading heading =
                new TableHeading(table.origin(), request.stages().columns(), table.definition(), columns.key());
        boolean byOperation = options.get(Option.FORMAT).isForOracle();
        return new DiffPlan(heading, request, codec, old, current, from.scn(), to, byOperation);
    }

    private BlockSet unchangedBlocks(BlockPlan before, BlockPlan after, UnchangedRows rows) {
        Runner runner = repository.runner();
        List<BlockPlan.Feed> splits = after.splits();
        runner.progress()
                .start(
                        "Looking for changes in " + after.heading().origin(),
                        after.scan().bytes());
        BlockSet unchanged = new BlockSet();
        Supplier<OrderedWork.Worker<BlockSet>> workers = () -> {
            UnchangedBlocks sieve = new UnchangedBlocks(before.scan(), before.blocks(), after.scan());
            BlockVisitor visitor = sieve.noting(rows, after.blocks());
            return (split, outlet) -> {
                splits.get(split).blocks().accept(visitor);
                runner.progress().advance(splits.get(split).bytes());
                outlet.put(sieve.take());
            };
        };
        new OrderedWork<BlockSet>(splits.size(), 1, blocks -> 0).run(runner.threads(), workers, unchanged::addAll);
        return unchanged;
    }

    private RowSpill spill(@Nullable BlockPlan plan, RowCodec codec, int[] places) {
        RowSpill rows = new RowSpill(codec, places);
        repository.logs().onClose(rows::close);
        if (plan != null) {
            repository.runner().run(plan, rows);
        }
        return rows;
    }

    private Repository open(Side side, String which) {
        try {
            Repository opened = open(side);
            opened.snapshot();
            return opened;
        } catch (Refusal e) {
            throw e.about("the " + which + " moment");
        }
    }

    /** As of the moment where the logs reach it, and otherwise the newest backup up to it. */
    private Repository open(Side side) {
        Options plain = Options.NONE.with(Option.TAG, side.tag());
        RecoveryTarget moment = side.moment();
        if (moment == null) {
            return repository.choosing(plain);
        }
        Repository recovered = repository.choosing(plain.with(Option.AS_OF, moment));
        try {
            if (moment.equals(RecoveryTarget.LATEST)
                    || !repository.logs().all().sound().isEmpty()) {
                recovered.snapshot();
                return recovered;
            }
        } catch (Refusal e) {
            if (e.kind() != Refusal.Kind.INPUT || moment.equals(RecoveryTarget.LATEST)) {
                throw e;
            }
            notes.add("The newest backup up to " + Objects.requireNonNullElse(moment.time(), "SCN " + moment.scn())
                    + " was taken, since the logs do not lead there: " + e.problem() + ".");
        }
        return repository.choosing(plain.with(Option.UNTIL_SCN, moment.scn()).with(Option.UNTIL_TIME, moment.time()));
    }

    /** By its name, or else as the other side's table under another name. One in the recycle bin is gone. */
    private static @Nullable SnapshotTable find(Repository side, String name, @Nullable SnapshotTable other) {
        Snapshot snapshot = side.snapshot();
        SnapshotTable table = snapshot.holds(name) ? snapshot.table(name) : other == null ? null : other.in(snapshot);
        return table == null || table.definition().name().dropped() != null ? null : table;
    }

    private @Nullable SnapshotTable plannable(Repository side, @Nullable SnapshotTable table) {
        return table == null ? null : candidates(side, table).firstTable();
    }

    private @Nullable SnapshotTable settled(Repository side, @Nullable SnapshotTable table) {
        return table == null ? null : candidates(side, table).table();
    }

    /** The ways to read the compared columns on one side, which may lack some that the options name. */
    private Candidates candidates(Repository side, SnapshotTable table) {
        Set<String> selected = Set.copyOf(Names.all(options.get(Option.SELECT)));
        Set<String> excluded = Set.copyOf(
                Names.all(table.resolve(options, new ColumnPatterns(options)).get(Option.EXCLUDE)));
        return new Chooser(side)
                .ofReadableColumns(
                        table, name -> !excluded.contains(name) && (selected.isEmpty() || selected.contains(name)));
    }

    /** The header of a side's first datafile, which is SYSTEM's. */
    private static FileHeader header(Repository side) {
        return side.snapshot().blocks().datafiles().get(0).header();
    }
}
