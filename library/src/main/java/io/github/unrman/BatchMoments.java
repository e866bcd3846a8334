package io.github.unrman;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.internal.batch.Journal;
import io.github.unrman.internal.batch.Roster;
import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Exports a container at the backup's own moment, or else at one of those that a single table falls back on. All its
 * tables move to such a moment together, and only if that gains a table and loses none.
 */
record BatchMoments(Session session, BatchOptions options, BatchFolder folder, Journal journal) {
    /**
     * Gives the refusals by table.
     *
     * @param sameChoice lists the tables again, in the container of another moment
     */
    Map<String, Refusal> export(Roster roster, Function<Container, Roster> sameChoice) {
        ContainerBatch own = at(session, roster, roster.moment());
        List<BatchResult.Exported> moved = journal.tables(roster.containerName()).stream()
                .filter(table -> !own.isOfItsMoment(table))
                .toList();
        // After a kill during a move, the journal tells which moment was chosen.
        Map<String, Refusal> refused = moved.isEmpty() ? own.export() : null;
        List<Supplier<@Nullable ContainerBatch>> fallbacks =
                List.of(() -> atBackupEnd(roster, sameChoice), () -> atUndoCheckpoint(roster));
        for (Supplier<@Nullable ContainerBatch> fallback : fallbacks) {
            boolean wanted = session.recovered() == null
                    && (refused == null || !unsettled(refused).isEmpty());
            ContainerBatch other = wanted ? fallback.get() : null;
            if (other != null
                    && (refused == null ? other.isOfItsMoment(moved.get(0)) : isBetter(other, roster, refused))) {
                folder.admit(other.tables(), roster.members());
                return other.export();
            }
        }
        return refused == null ? own.export() : refused;
    }

    private boolean isBetter(ContainerBatch other, Roster roster, Map<String, Refusal> refused) {
        Set<String> exported = journal.tables(roster.containerName()).stream()
                .map(table -> table.origin().toString())
                .collect(Collectors.toSet());
        Set<String> unsettled = unsettled(refused);
        return other.tryOut(unsettled::contains).contains(true)
                && !other.tryOut(exported::contains).contains(false);
    }

    /** Undo that was copied before the tables can only settle its own moment. */
    private @Nullable ContainerBatch atUndoCheckpoint(Roster roster) {
        Checkpoint earlier = roster.earlierMoment();
        return earlier == null ? null : at(session, roster, earlier);
    }

    private @Nullable ContainerBatch atBackupEnd(Roster roster, Function<Container, Roster> sameChoice) {
        try {
            Session later = session.atBackupEnd();
            return later == null
                    ? null
                    : later.database().containers().stream()
                            .filter(container -> container.name().equals(roster.containerName()))
                            .findFirst()
                            .map(container -> at(later, sameChoice.apply(container), null))
                            .orElse(null);
        } catch (Refusal e) {
            if (e.kind() == Refusal.Kind.ENVIRONMENT) {
                throw e;
            }
            return null;
        }
    }

    private ContainerBatch at(Session source, Roster roster, @Nullable Checkpoint moment) {
        return new ContainerBatch(source, options, folder, journal, roster, moment);
    }

    private static Set<String> unsettled(Map<String, Refusal> refused) {
        return refused.entrySet().stream()
                .filter(entry -> entry.getValue().kind() == Refusal.Kind.UNSETTLED)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }
}
