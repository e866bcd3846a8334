package io.github.unrman.rman.version;

import io.github.unrman.block.Scn;
import io.github.unrman.rman.envelope.EntryLayout;
import io.github.unrman.rman.envelope.set.BackupDatafile;
import io.github.unrman.rman.envelope.set.BackupSet;
import io.github.unrman.rman.envelope.set.DatabaseBackups;
import io.github.unrman.rman.envelope.set.PieceFamily;
import io.github.unrman.rman.envelope.set.SetFacts;
import io.github.unrman.rman.index.IndexedPiece;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Indexes families of pieces until no other can change the choice. The sets that are read teach where directories
 * list files and checkpoints, so an old backup costs only the reading of its directories.
 */
final class LazyIndexing {
    private record Candidate(PieceFamily family, long checkpoint) {}

    private final DatabaseBackups repository;
    private final RestoreCriteria criteria;

    LazyIndexing(DatabaseBackups repository, RestoreCriteria criteria) {
        this.repository = repository;
        this.criteria = criteria;
    }

    ChosenChains choose() {
        boolean rivalsRead = false;
        while (true) {
            ChosenChains choice = new ChosenChains(repository, criteria);
            boolean single =
                    repository.unread().size() <= 1 && repository.sets().isEmpty();
            List<PieceFamily> next = single ? List.copyOf(repository.unread()) : needed(choice);
            if (next.isEmpty() && !rivalsRead) {
                rivalsRead = true;
                next = possibleRivals(choice);
            }
            if (next.isEmpty()) {
                return choice;
            }
            repository.read(next);
        }
    }

    private List<PieceFamily> needed(ChosenChains choice) {
        Map<Integer, Candidate> newest = new TreeMap<>();
        Set<PieceFamily> needed = new LinkedHashSet<>();
        NavigableMap<Long, List<PieceFamily>> unlisted = new TreeMap<>();
        LocalDateTime newestRead = newestRead();
        for (PieceFamily family : repository.unread()) {
            SetFacts facts = family.mayHoldDatafiles() ? repository.facts(family) : null;
            if (facts == null || isTooLate(facts)) {
                continue;
            }
            String tag = Objects.requireNonNullElse(facts.tag(), "");
            // A newer set is never skipped by its SCNs, which start lower again after RESETLOGS.
            boolean older = newestRead != null
                    && facts.notAfter() != null
                    && !facts.notAfter().isAfter(newestRead);
            List<EntryLayout.Entry> entries =
                    older || criteria.untilScn() < Scn.NONE || criteria.tag() != null ? facts.entries() : null;
            if (mayBeOfOtherBranch(facts, choice)) {
                needed.add(family);
            } else if (entries == null) {
                long rank = (criteria.allowsTag(tag) ? 1L << Integer.SIZE : 0) + facts.recency();
                unlisted.putIfAbsent(rank, new ArrayList<>());
                Objects.requireNonNull(unlisted.get(rank)).add(family);
            }
            for (EntryLayout.Entry entry : entries == null ? List.<EntryLayout.Entry>of() : entries) {
                IncrementalChain chain = choice.chains().get(entry.file());
                Candidate rival = newest.get(entry.file());
                if (chain != null && wants(chain, entry.checkpoint())) {
                    needed.add(family);
                } else if (choice.wouldPrefer(entry.file(), entry.checkpoint(), tag)
                        && (rival == null || entry.checkpoint() > rival.checkpoint)) {
                    newest.put(entry.file(), new Candidate(family, entry.checkpoint()));
                }
            }
        }
        for (Candidate candidate : newest.values()) {
            needed.add(candidate.family);
        }
        // Reading more at once would use more threads, but each family that is read may spare all the others.
        return needed.isEmpty() && !unlisted.isEmpty() ? unlisted.lastEntry().getValue() : List.copyOf(needed);
    }

    /**
     * After a RESETLOGS the backups may be a clone's, beside those of its source. These are the sets with one file, that of
     * the smallest set, unless their directories show the incarnation. Otherwise only a datafile's header tells.
     */
    private List<PieceFamily> possibleRivals(ChosenChains choice) {
        BackupDatafile probe = null;
        for (IncrementalChain chain : choice.chains().values()) {
            BackupDatafile top = chain.top();
            // The source lacks a file that was added later, and a read-only one may not be backed up again.
            boolean fits = top.header().resetlogsScn() > top.header().creationScn()
                    && (!top.header().isClosed() || top.header().number() == 1);
            probe = fits && (probe == null || storedBytes(top) < storedBytes(probe)) ? top : probe;
        }
        List<PieceFamily> rivals = new ArrayList<>();
        for (PieceFamily family : repository.unread()) {
            if (probe != null && family.mayHoldDatafiles() && !family.showsIncarnation(probe.header())) {
                SetFacts facts = repository.facts(family);
                if (Boolean.TRUE.equals(facts.directory().lists(probe.header().number(), 1, criteria.untilScn()))
                        && criteria.allowsTag(Objects.requireNonNullElse(facts.tag(), ""))
                        && !isTooLate(facts)) {
                    rivals.add(family);
                }
            }
        }
        return rivals;
    }

    private static long storedBytes(BackupDatafile backup) {
        BackupSet set = backup.set();
        long bytes = set == null ? Long.MAX_VALUE : 0;
        for (IndexedPiece piece : set == null ? List.<IndexedPiece>of() : set.chosen()) {
            bytes += piece.file().source().size();
        }
        return bytes;
    }

    /** The parent that it lacks, or another copy of a layer that is not sound. */
    private static boolean wants(IncrementalChain chain, long checkpoint) {
        for (List<BackupDatafile> layer : chain.layers()) {
            BackupDatafile link = layer.get(0);
            boolean sound = !link.isFlawed()
                    && link.version().damaged().isEmpty()
                    && link.version().lost().isEmpty();
            if (link.checkpoint() == checkpoint && !sound) {
                return true;
            }
        }
        return chain.sought().contains(checkpoint);
    }

    /** Directories do not tell incarnations apart, so a set from before the last RESETLOGS has to be read. */
    private boolean mayBeOfOtherBranch(SetFacts facts, ChosenChains choice) {
        LocalDateTime resetlogs = choice.resetlogsTime();
        return criteria.resetlogsScn() != null
                || (resetlogs != null
                        && facts.notAfter() != null
                        && facts.notAfter().isBefore(resetlogs));
    }

    private boolean isTooLate(SetFacts facts) {
        // A set may begin a little before its checkpoint, but a read-only file's checkpoint may be years before it.
        return criteria.untilTime() != null
                && facts.begunAfter(criteria.untilTime().plusDays(1));
    }

    /** When the newest set of datafiles that is indexed began at the earliest, or null. */
    private @Nullable LocalDateTime newestRead() {
        LocalDateTime newest = null;
        for (BackupSet set : repository.sets()) {
            LocalDateTime begun =
                    set.versions().isEmpty() ? null : repository.facts(set).notBefore();
            newest = begun != null && (newest == null || begun.isAfter(newest)) ? begun : newest;
        }
        return newest;
    }
}
