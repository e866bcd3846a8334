package io.github.unrman.internal.snapshot;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableSink;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.scan.CountPlan;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The plans that may give some rows, in the {@link Chooser}'s order. Every sink gets the first that settles them. */
public final class Candidates {
    /** The table is null where the rows are not a snapshot's. */
    record Candidate(@Nullable SnapshotTable table, TablePlan<?> plan) {}

    private final Runner runner;
    private final Candidate first;
    private final List<Chooser.Fallback> fallbacks;
    private final Function<Snapshot, @Nullable Candidate> planner;
    private final BooleanSupplier hasLogs;
    private volatile @Nullable Candidate settled;
    private volatile @Nullable Candidate tried;

    Candidates(
            Runner runner,
            Candidate first,
            List<Chooser.Fallback> fallbacks,
            Function<Snapshot, @Nullable Candidate> planner,
            BooleanSupplier hasLogs) {
        this.runner = runner;
        this.first = first;
        this.fallbacks = fallbacks;
        this.planner = planner;
        this.hasLogs = hasLogs;
    }

    Candidates(Runner runner, Candidate only) {
        this(runner, only, List.of(), snapshot -> null, () -> false);
    }

    /** For rows that can be read in just one way, such as those of a live database. */
    public static Candidates of(Runner runner, TablePlan<?> plan) {
        return new Candidates(runner, new Candidate(null, plan));
    }

    public ScanOutcome into(TableSink<?> sink) {
        return sink.canStartOver() && settled == null
                ? tryInOrder(plan -> runner.run(CountPlan.resultOf(plan, runner), sink))
                : attempt(chosen(), plan -> runner.run(CountPlan.resultOf(plan, runner), sink));
    }

    /** The plan for a reader that cannot start over. Where there is a choice, it costs a pass that checks the rows. */
    public TablePlan<?> plan() {
        return CountPlan.resultOf(chosen().plan(), runner);
    }

    /** The table in the snapshot of {@link #plan}. If no plan gives rows it is in the first, whose reader learns why. */
    public SnapshotTable table() {
        Candidate chosen = chosenOrFirst();
        SnapshotTable table = Objects.requireNonNull(chosen.table());
        Checkpoint moment = ((BlockPlan) chosen.plan()).scan().checkpoint();
        return new SnapshotTable(table.snapshot().noLaterThan(moment), table.origin(), table.definition());
    }

    /** The snapshot of the rows that a sink is being given, or was given last. */
    public Snapshot lastTried() {
        return Objects.requireNonNull(Objects.requireNonNullElse(tried, first).table())
                .snapshot();
    }

    /** The table in the first snapshot in which it can be planned. */
    public SnapshotTable firstTable() {
        return Objects.requireNonNull(first.table());
    }

    /** The columns of the rows. Only redo can change them, so the plans are tried only if one may apply logs. */
    public List<Column> columns() {
        boolean mayChange = fallbacks.stream().anyMatch(Chooser.Fallback::needsLogs) && hasLogs.getAsBoolean();
        return CountPlan.resultOf((mayChange ? chosenOrFirst() : first).plan(), runner)
                .heading()
                .columns();
    }

    public boolean hasGeometry() {
        for (Column column : first.plan().heading().columns()) {
            if (column.type() instanceof ColumnType.Geometry) {
                return true;
            }
        }
        return false;
    }

    private Candidate chosen() {
        if (settled == null
                && fallbacks.stream().anyMatch(fallback -> !fallback.needsLogs() || hasLogs.getAsBoolean())) {
            tryInOrder(runner::check);
        }
        return Objects.requireNonNullElse(settled, first);
    }

    private Candidate chosenOrFirst() {
        try {
            return chosen();
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            return first;
        }
    }

    /** If none gives rows, the refusal is that of the first, unless the logs were tried: what stops them says more. */
    private ScanOutcome tryInOrder(Function<TablePlan<?>, ScanOutcome> job) {
        try {
            return attempt(first, job);
        } catch (Refusal unsettled) {
            for (Chooser.Fallback fallback :
                    unsettled.kind() == Refusal.Kind.UNSETTLED ? fallbacks : List.<Chooser.Fallback>of()) {
                try {
                    Snapshot snapshot = fallback.snapshot().get();
                    Candidate next = snapshot == null ? null : planner.apply(snapshot);
                    if (snapshot != null && next != null) {
                        LoggerFactory.getLogger(Chooser.class)
                                .info("Trying SCN {}, since {}", snapshot.scn(), unsettled.problem());
                        return attempt(next, job);
                    }
                } catch (Refusal another) {
                    another.throwIfOfEnvironment();
                    if (fallback.needsLogs()) {
                        throw another.kind() == Refusal.Kind.INPUT ? recoveryStopped(unsettled, another) : another;
                    }
                    unsettled.addSuppressed(another);
                }
            }
            throw unsettled;
        }
    }

    static Refusal recoveryStopped(Refusal unsettled, Refusal cause) {
        return cause.about(unsettled.problem() + ". Recovery from the archived logs stopped")
                .advising(Remedy.AS_STORED);
    }

    private ScanOutcome attempt(Candidate candidate, Function<TablePlan<?>, ScanOutcome> job) {
        tried = candidate;
        try {
            ScanOutcome outcome = job.apply(candidate.plan());
            settled = candidate;
            return outcome;
        } catch (Refusal e) {
            SnapshotTable table = candidate.table();
            throw table != null && e.kind() == Refusal.Kind.UNSETTLED
                    ? table.snapshot().explain(e)
                    : e;
        }
    }
}
