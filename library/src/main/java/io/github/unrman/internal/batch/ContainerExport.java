package io.github.unrman.internal.batch;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.internal.batch.BatchTables.Defined;
import io.github.unrman.internal.batch.BatchTables.Member;
import io.github.unrman.internal.batch.BatchTarget.Ready;
import io.github.unrman.internal.names.Names;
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
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Exports a batch's tables of one container, at whichever SCN the {@link Chooser} asks for. */
final class ContainerExport implements Chooser.Tables {

    private final Chooser chooser;
    private final Runner runner;
    private final Options options;
    private final BatchTarget target;
    private final TableChoice choice;
    private final BatchTables own;
    // The threads that plan tables add to these.
    private final Map<String, Refusal> refused = new ConcurrentHashMap<>();
    private final Set<String> mendable = ConcurrentHashMap.newKeySet();
    private final Set<String> hidden = new HashSet<>();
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
        hidden.clear();
        refuseAbsent(tables);
        hiddenAt(snapshot, tables).forEach((name, refusal) -> {
            if (refused.putIfAbsent(name, refusal) == null) {
                mendable.add(name);
                hidden.add(name);
            }
        });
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
            BatchTables there = tablesIn(snapshot);
            // One that has lost its name there is followed by its id, unless it was asked for by that name.
            Map<Long, String> moved = new HashMap<>();
            absentFrom(there)
                    .filter(table -> names.contains(table.fullName()) && !isNamed(table))
                    .forEach(table -> moved.put(table.name().objectId(), table.fullName()));
            Predicate<Member> meant = table -> names.contains(table.fullName())
                    || moved.containsKey(table.name().objectId());
            there.forEachGroup(meant, group -> {
                List<Defined> wanted = group.stream()
                        .filter(table -> meant.test(table.member()))
                        .toList();
                Runner each = runner.sharedAmong(wanted.size()).quiet();
                outcomes.addAll(
                        OrderedWork.map(wanted, runner.threads(), table -> givesItsRows(snapshot, table, each)));
            });
            // A refused table that is not among those to take there is refused no more, if any table is left.
            boolean mayGo = there.omission() == null && !there.members().isEmpty();
            there.members().forEach(table -> moved.remove(table.name().objectId()));
            moved.values().forEach(name -> outcomes.add(mayGo && mendable.contains(name)));
            Set<String> mended = new HashSet<>(hidden);
            mended.retainAll(names);
            there.members().forEach(table -> mended.remove(table.fullName()));
            if (mayGo && !mended.isEmpty()) {
                mended.removeAll(hiddenAt(snapshot, there).keySet());
                mended.forEach(name -> outcomes.add(true));
            }
        } catch (Refusal dictionary) {
            dictionary.throwIfOfEnvironment();
        }
        return Collections.frequency(outcomes, true);
    }

    @Override
    public boolean mayLackTable(Snapshot snapshot) {
        return !hiddenAt(snapshot, tablesIn(snapshot)).isEmpty();
    }

    /** At the lowest of the SCNs that the tables would each be read at. Only one that may lower it is planned for this. */
    private Snapshot ownSnapshot() {
        Snapshot snapshot = own.snapshot();
        NavigableMap<Long, Checkpoint> moments = new TreeMap<>();
        Predicate<Member> mayLower = table ->
                snapshot.scn() == null && table.lowestScn() < (moments.isEmpty() ? Long.MAX_VALUE : moments.firstKey());
        own.forEachGroup(mayLower, group -> {
            for (Defined table : group) {
                try {
                    if (mayLower.test(table.member())) {
                        BlockPlan plan = plan(snapshot, table, options.with(Option.NUMBERS, null), null);
                        moments.putIfAbsent(
                                plan.scan().checkpoint().scn(), plan.scan().checkpoint());
                    }
                } catch (Refusal e) {
                    // The export meets the same refusal, and reports it.
                    e.throwIfOfEnvironment();
                }
            }
        });
        return moments.isEmpty()
                ? snapshot
                : snapshot.noLaterThan(moments.firstEntry().getValue());
    }

    private void refuseAbsent(BatchTables tables) {
        Obstacle omission = tables.omission();
        if (omission != null) {
            refused.put(anyTable(), omission.refusal());
        }
        absentFrom(tables)
                .filter(this::isNamed)
                .forEach(table -> refused.put(
                        table.fullName(),
                        Refusal.of(
                                Reason.NOT_CONSISTENT,
                                "it was dropped or renamed during the backup, and the other tables are as of SCN "
                                        + tables.snapshot().scn())));
    }

    /** The refusals of what a list lacks at an SCN before its dictionary's. */
    private Map<String, Refusal> hiddenAt(Snapshot snapshot, BatchTables tables) {
        Map<String, Refusal> refusals = new HashMap<>();
        BatchTables gone = tables.goneSince(snapshot, choice);
        if (gone != null) {
            String problem = "it was dropped or renamed before SYSTEM was backed up, but after the other tables' SCN "
                    + snapshot.scn();
            gone.members()
                    .forEach(table -> refusals.put(
                            table.fullName(), Refusal.of(Reason.NOT_CONSISTENT, problem, Remedy.ADD_LOGS)));
            Obstacle omission = gone.omission();
            if (omission != null) {
                refusals.put(anyTable(), omission.refusal());
            }
        }
        return refusals;
    }

    private String anyTable() {
        return own.container().isEmpty() ? "*" : Names.dotted(own.container()) + ".*";
    }

    /** The tables of the first list whose names are not in another. */
    private Stream<Member> absentFrom(BatchTables other) {
        Set<String> names = other.members().stream().map(Member::fullName).collect(Collectors.toSet());
        return own.members().stream().filter(table -> !names.contains(table.fullName()));
    }

    private boolean isNamed(Member table) {
        return choice.namesOutright(own.container(), table.name());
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

    private void export(Snapshot snapshot, List<Defined> group, Set<String> kept) {
        Passes passes = new Passes(this::pass);
        for (List<Defined> step : Passes.slices(group, Passes.PLANNED_AT_ONCE)) {
            // Neighbours lie in the same compressed blocks, so each thread takes a run of them.
            List<List<Defined>> runs = Passes.slices(step, (step.size() - 1) / runner.threads() + 1);
            OrderedWork.map(runs, runner.threads(), run -> planOrRefuse(snapshot, run, kept))
                    .forEach(run -> run.forEach(passes::add));
            passes.endStep();
        }
        passes.finish();
    }

    private List<Ready> planOrRefuse(Snapshot snapshot, List<Defined> tables, Set<String> kept) {
        List<Ready> ready = new ArrayList<>();
        for (Defined table : tables) {
            Member member = table.member();
            Destination.LobFiles lobs = lobs(table);
            try {
                ready.add(new Ready(member, plan(snapshot, table, options, lobs), kept.contains(member.fullName())));
            } catch (Refusal e) {
                e.throwIfOfEnvironment();
                refuse(member, e, chooser.mayMendPlan(e, table.definition()));
            }
        }
        return ready;
    }

    private void pass(List<Ready> tables) {
        if (tables.isEmpty()) {
            return;
        }
        String step = "Exporting " + tables.get(0).member().fullName()
                + (tables.size() == 1 ? "" : " and " + (tables.size() - 1) + " more");
        target.write(runner, step, tables)
                .forEach((place, refusal) ->
                        refuse(tables.get(place).member(), refusal, refusal.kind() == Refusal.Kind.UNSETTLED));
    }

    private void refuse(Member table, Refusal refusal, boolean mayMend) {
        refused.put(table.fullName(), refusal);
        if (mayMend) {
            mendable.add(table.fullName());
        }
    }

    private Destination.@Nullable LobFiles lobs(Defined table) {
        boolean hasLobs = table.definition().columns().stream().anyMatch(column -> LobSink.takes(column.type()));
        return hasLobs ? target.lobs(table.member()) : null;
    }

    private BlockPlan plan(Snapshot snapshot, Defined table, Options how, Destination.@Nullable LobFiles lobs) {
        SnapshotTable found = snapshot.table(own.container(), table.definition());
        return found.plan(found.resolve(how, choice.columns()), lobs);
    }

    private boolean givesItsRows(Snapshot snapshot, Defined table, Runner checker) {
        // Without their folder, large LOBs are bad values.
        Options lenient =
                options.with(Option.LOBS_TO, null).with(Option.NUMBERS, null).with(Option.BAD_VALUES_AS_NULL, true);
        try {
            checker.check(plan(snapshot, table, lenient, null));
            return true;
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            return false;
        }
    }

    private static boolean isAt(Snapshot snapshot, Long scn) {
        return snapshot.scn() == null || scn.equals(snapshot.scn());
    }
}
