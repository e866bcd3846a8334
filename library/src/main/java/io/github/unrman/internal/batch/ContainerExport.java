package io.github.unrman.internal.batch;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.internal.snapshot.Chooser;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.Snapshot;
import io.github.unrman.internal.snapshot.SnapshotTable;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.ProgressListener;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Exports a batch's tables of one container, at whichever SCN the {@link Chooser} asks for. */
final class ContainerExport implements Chooser.Tables {
    /** A table with its plan, or with the reason why it has none. */
    private record Planned(
            BatchTables.Defined table,
            @Nullable BlockPlan plan,
            @Nullable Refusal refusal) {
        String name() {
            return table.member().fullName();
        }
    }

    private final Chooser chooser;
    private final Runner runner;
    private final Options options;
    private final BatchTarget target;
    private final TableChoice choice;
    private final BatchTables own;
    private final Map<String, Refusal> refused = new HashMap<>();
    private final Set<String> mendable = new HashSet<>();
    private BatchTables latest;

    ContainerExport(
            Repository repository, Options options, BatchTarget target, TableChoice choice, BatchTables tables) {
        chooser = new Chooser(repository);
        runner = repository.runner();
        this.options = options;
        this.target = target;
        this.choice = choice;
        own = tables;
        latest = tables;
    }

    /** Gives the refusals by table. */
    Map<String, Refusal> run() {
        chooser.export(this, ownSnapshot(), own.sample());
        own.forgetDefinitions();
        return refused;
    }

    @Override
    public Set<String> export(Snapshot snapshot) {
        BatchTables tables = tablesIn(snapshot);
        target.admit(tables);
        refused.clear();
        mendable.clear();
        Set<String> kept = done().entrySet().stream()
                .filter(table -> isAt(snapshot, table.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        tables.forEachGroup(table -> !kept.contains(table.fullName()), group -> export(snapshot, group, kept));
        done().forEach((table, scn) -> {
            if (!isAt(snapshot, scn)) {
                target.withdraw(table);
            }
        });
        return Set.copyOf(mendable);
    }

    @Override
    public Map<String, Long> done() {
        return target.done(own.container());
    }

    @Override
    public int countReadable(Snapshot snapshot, Set<String> names) {
        List<Boolean> outcomes = new ArrayList<>();
        try {
            tablesIn(snapshot).forEachGroup(table -> names.contains(table.fullName()), group -> {
                List<BatchTables.Defined> wanted = group.stream()
                        .filter(table -> names.contains(table.member().fullName()))
                        .toList();
                Runner each = new Runner(Math.max(1, runner.threads() / wanted.size()), new ProgressListener() {});
                outcomes.addAll(
                        OrderedWork.map(wanted, runner.threads(), table -> givesItsRows(snapshot, table, each)));
            });
        } catch (Refusal dictionary) {
            dictionary.throwIfOfEnvironment();
        }
        return Collections.frequency(outcomes, true);
    }

    /** At the lowest of the SCNs that the tables would each be read at. Only one that may lower it is planned for this. */
    private Snapshot ownSnapshot() {
        Snapshot snapshot = own.snapshot();
        List<Checkpoint> lowest = new ArrayList<>();
        Predicate<BatchTables.Member> mayLower = table -> snapshot.scn() == null
                && table.lowestScn()
                        < (lowest.isEmpty() ? Long.MAX_VALUE : lowest.get(0).scn());
        own.forEachGroup(mayLower, group -> {
            for (BatchTables.Defined table : group) {
                BlockPlan plan = mayLower.test(table.member())
                        ? plan(snapshot, table, options.with(Option.NUMBERS, null), null)
                                .plan()
                        : null;
                if (plan != null
                        && (lowest.isEmpty()
                                || plan.scan().checkpoint().scn()
                                        < lowest.get(0).scn())) {
                    lowest.add(0, plan.scan().checkpoint());
                }
            }
        });
        return lowest.isEmpty() ? snapshot : snapshot.noLaterThan(lowest.get(0));
    }

    /** Redo may have changed which tables there are. */
    private BatchTables tablesIn(Snapshot snapshot) {
        if (snapshot.blocks().equals(own.snapshot().blocks())) {
            return own;
        }
        if (!snapshot.equals(latest.snapshot())) {
            Container container = snapshot.container(own.container());
            if (container == null) {
                throw Refusal.of(
                        Reason.NO_DICTIONARY, "container " + own.container() + " is gone at SCN " + snapshot.scn());
            }
            own.forgetDefinitions();
            latest = BatchTables.of(snapshot, container, choice);
        }
        return latest;
    }

    private void export(Snapshot snapshot, List<BatchTables.Defined> group, Set<String> kept) {
        Passes<Planned> passes = new Passes<>(tables -> pass(tables, kept));
        for (List<BatchTables.Defined> step : Passes.slices(group, Passes.PLANNED_AT_ONCE)) {
            // Neighbours lie in the same compressed blocks, so each thread takes a run of them.
            List<List<BatchTables.Defined>> runs = Passes.slices(step, (step.size() - 1) / runner.threads() + 1);
            OrderedWork.map(
                            runs,
                            runner.threads(),
                            run -> run.stream()
                                    .map(table -> plan(snapshot, table, options, lobs(table)))
                                    .toList())
                    .stream()
                    .flatMap(List::stream)
                    .forEach(each -> {
                        if (each.plan() == null) {
                            Refusal refusal = Objects.requireNonNull(each.refusal());
                            refuse(
                                    each,
                                    refusal,
                                    chooser.mayMendPlan(refusal, each.table().definition()));
                        } else {
                            passes.add(each, each.plan().scan());
                        }
                    });
            passes.endStep();
        }
        passes.finish();
    }

    private void pass(List<Planned> tables, Set<String> kept) {
        if (tables.isEmpty()) {
            return;
        }
        List<BatchTarget.Ready> ready = tables.stream()
                .map(each -> new BatchTarget.Ready(
                        each.table().member(), Objects.requireNonNull(each.plan()), kept.contains(each.name())))
                .toList();
        String step = "Exporting " + tables.get(0).name()
                + (tables.size() == 1 ? "" : " and " + (tables.size() - 1) + " more");
        target.write(runner, step, ready)
                .forEach((place, refusal) ->
                        refuse(tables.get(place), refusal, refusal.kind() == Refusal.Kind.UNSETTLED));
    }

    private void refuse(Planned table, Refusal refusal, boolean mayMend) {
        refused.put(table.name(), refusal);
        if (mayMend) {
            mendable.add(table.name());
        }
    }

    private Destination.@Nullable LobFiles lobs(BatchTables.Defined table) {
        boolean hasLobs = table.definition().columns().stream().anyMatch(column -> LobSink.takes(column.type()));
        return hasLobs ? target.lobs(table.member()) : null;
    }

    private Planned plan(
            Snapshot snapshot, BatchTables.Defined table, Options how, Destination.@Nullable LobFiles lobs) {
        try {
            SnapshotTable found = snapshot.table(own.container(), table.definition());
            return new Planned(table, found.plan(found.resolve(how, choice.columns()), lobs), null);
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            return new Planned(table, null, e);
        }
    }

    private boolean givesItsRows(Snapshot snapshot, BatchTables.Defined table, Runner checker) {
        // Without their folder, large LOBs are bad values.
        Options lenient =
                options.with(Option.LOBS_TO, null).with(Option.NUMBERS, null).with(Option.BAD_VALUES_AS_NULL, true);
        BlockPlan plan = plan(snapshot, table, lenient, null).plan();
        try {
            if (plan != null) {
                checker.check(plan);
            }
            return plan != null;
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            return false;
        }
    }

    private static boolean isAt(Snapshot snapshot, Long scn) {
        return snapshot.scn() == null || scn.equals(snapshot.scn());
    }
}
