package io.github.unrman.internal.snapshot;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.transaction.UndoCatalog;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.redo.Recovery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The one place that orders the SCNs at which a backup's rows are tried, for one table or many and for every sink:
 *
 * <ol>
 *   <li>the snapshot that the options ask for, which for a backup as it is means the lowest checkpoint that matters;
 *   <li>the checkpoint of undo that was copied before that, since it can settle only its own moment;
 *   <li>the end of the backup, from the archived logs.
 * </ol>
 */
public record Chooser(Repository repository) {
    /** Some tables of one container that are to share an SCN. Each goes by its full name. */
    public interface Tables {
        /** Exports those that are not done at this snapshot's SCN, and tells which of the refusals another SCN may mend. */
        Set<String> export(Snapshot snapshot);

        /** The tables that are done, with their SCNs. */
        Map<String, Long> done();

        /** Reads some tables without writing them, and tells how many would not be refused or lost. */
        int countReadable(Snapshot snapshot, Set<String> names);

        /** Whether a table of that snapshot's SCN may be missing from its later dictionary. */
        boolean mayLackTable(Snapshot snapshot);
    }

    /** A snapshot to fall back on. It is opened only when it is tried, and may then turn out not to exist. */
    record Fallback(Supplier<@Nullable Snapshot> snapshot, boolean needsLogs) {}

    /** The ways to read those of some columns that can be read, for a caller that only needs the SCN that they give. */
    public Candidates ofReadableColumns(SnapshotTable table, Predicate<String> wanted) {
        List<String> columns = table.definition().columns().stream()
                .filter(column -> column.stored() != null && wanted.test(column.name()))
                .map(column -> Identifiers.quote(column.name()))
                .toList();
        return candidates(table, Options.NONE.with(Option.SELECT, columns).with(Option.BAD_VALUES_AS_NULL, true), null);
    }

    /** The ways to read one table. What none of them can plan is refused now. */
    public Candidates candidates(SnapshotTable table, Options options, Destination.@Nullable LobFiles lobs) {
        Function<Snapshot, Candidates.@Nullable Candidate> planner = snapshot -> {
            SnapshotTable there = table.in(snapshot);
            // A name that may not have been committed is no ground to follow its table to another.
            boolean meant = there != null && (there.origin().equals(table.origin()) || !table.mayBeRenamed());
            return there == null || !meant ? null : new Candidates.Candidate(there, there.plan(options, lobs));
        };
        try {
            BlockPlan plan = table.plan(options, lobs);
            List<Fallback> fallbacks =
                    fallbacks(table.snapshot(), plan.scan().checkpoint().scn(), table.definition());
            return new Candidates(
                    repository.runner(), new Candidates.Candidate(table, plan), fallbacks, planner, this::hasLogs);
        } catch (Refusal refusal) {
            try {
                Snapshot later = mayMendPlan(refusal, table.definition()) ? repository.atBackupEnd() : null;
                Candidates.Candidate recovered = later == null ? null : planner.apply(later);
                if (recovered != null) {
                    return new Candidates(repository.runner(), recovered);
                }
            } catch (Refusal another) {
                if (refusal.kind() == Refusal.Kind.UNSETTLED && another.kind() == Refusal.Kind.INPUT) {
                    throw Candidates.recoveryStopped(refusal, another);
                }
                refusal.addSuppressed(another);
            }
            throw refusal;
        }
    }

    /**
     * Exports many tables at one SCN. They move to another together, and only if that gains a table and loses none.
     *
     * @param any the definition of one of them, or null if there is none
     */
    public void export(Tables tables, Snapshot own, @Nullable TableDefinition any) {
        Long scn = own.scn();
        List<Fallback> fallbacks = any == null ? List.of() : fallbacks(own, scn == null ? 0 : scn, any);
        // After a kill during a move, the tables that are done tell which SCN was chosen.
        Set<Long> begun = new HashSet<>(tables.done().values());
        begun.remove(scn);
        for (Fallback fallback : begun.isEmpty() ? List.<Fallback>of() : fallbacks) {
            Snapshot other = open(fallback);
            if (other != null && begun.contains(other.scn())) {
                tables.export(other);
                return;
            }
        }
        Set<String> unsettled = tables.export(own);
        Set<String> done = tables.done().keySet();
        Snapshot best = null;
        int gained = 0;
        boolean lacking = false;
        for (Fallback fallback : fallbacks) {
            Snapshot other = gained < unsettled.size() || lacking ? open(fallback) : null;
            int readable = other == null ? 0 : tables.countReadable(other, unsettled);
            boolean better = readable > gained || (lacking && readable == gained);
            if (other != null && better && tables.countReadable(other, done) == done.size()) {
                best = other;
                gained = readable;
                lacking = tables.mayLackTable(other);
            }
        }
        if (best != null) {
            tables.export(best);
        }
    }

    /** The snapshot to list a container's tables in: its own, unless DDL may hide one there and redo finds it. */
    public Snapshot withAllNames(Snapshot own, Container container, Function<Container, @Nullable Obstacle> omission) {
        Obstacle hidden = omission.apply(container);
        Snapshot later = hidden != null && hidden.reason() == Reason.NOT_CONSISTENT && own.scn() == null
                ? open(new Fallback(repository::atBackupEnd, true))
                : null;
        try {
            Container there = later == null ? null : later.container(container.name());
            return later != null && there != null && omission.apply(there) == null ? later : own;
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            return own;
        }
    }

    /** DDL during a backup can leave the dictionary at odds with itself or with a segment, which redo mends. */
    public boolean mayMendPlan(Refusal refusal, TableDefinition table) {
        boolean ofInput = refusal.kind() == Refusal.Kind.INPUT || refusal.kind() == Refusal.Kind.UNSETTLED;
        return ofInput && mayMove(table) && Recovery.isFuzzy(repository.image());
    }

    private List<Fallback> fallbacks(Snapshot own, long scn, TableDefinition table) {
        List<Fallback> fallbacks = new ArrayList<>();
        if (mayMove(table)) {
            Optional.ofNullable(table.origin())
                    .map(DefinitionOrigin::undo)
                    .flatMap(UndoCatalog::checkpoint)
                    .filter(undo -> undo.scn() < scn)
                    .ifPresent(undo -> fallbacks.add(new Fallback(() -> own.noLaterThan(undo), false)));
            fallbacks.add(new Fallback(repository::atBackupEnd, true));
        }
        return fallbacks;
    }

    private boolean mayMove(TableDefinition table) {
        return table.origin() != null
                && !repository.isRecovered()
                && !repository.readOptions().asStored();
    }

    private boolean hasLogs() {
        return repository.backups().mayHoldLogs();
    }

    private static @Nullable Snapshot open(Fallback fallback) {
        try {
            return fallback.snapshot().get();
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            LoggerFactory.getLogger(Chooser.class).warn("The archived logs cannot be applied: {}", e.problem());
            return null;
        }
    }
}
