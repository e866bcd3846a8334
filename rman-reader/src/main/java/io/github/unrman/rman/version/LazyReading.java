package io.github.unrman.rman.version;

import java.util.ArrayList;
import java.time.LocalDateTime;
import io.github.unrman.rman.envelope.EntryLayout;
import java.util.Map;
import io.github.unrman.rman.envelope.set.PieceFamily;
import java.util.List;
import io.github.unrman.block.Scn;
import io.github.unrman.rman.envelope.set.Catalog;
import java.util.NavigableMap;
import java.util.LinkedHashSet;
import org.jspecify.annotations.Nullable;
import io.github.unrman.rman.envelope.set.BackupSet;
import java.util.Set;
import io.github.unrman.rman.envelope.set.SetFacts;
import io.github.unrman.rman.envelope.set.Offer;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Indexes families of pieces until no other can change the choice. The sets that are read teach where directories
 * list files and checkpoints, so an old backup costs only the reading of its directories.
 */
final class LazyReading {
    private record Candidate(PieceFamily family, long checkpoint) {}

    private final Catalog catalog;
    private final Wish wish;

    LazyReading(Catalog catalog, Wish wish) {
        this.catalog = catalog;
        this.wish = wish;
    }

    Choice choose() {
        while (true) {
            Choice choice = new Choice(catalog, wish);
            boolean single = catalog.unread().size() <= 1 && catalog.sets().isEmpty();
            List<PieceFamily> next = single ? List.copyOf(catalog.unread()) : needed(choice);
            if (next.isEmpty()) {
                return choice;
            }
            catalog.read(next);
        }
    }

    private List<PieceFamily> needed(Choice choice) {
        Map<Integer, Candidate> newest = new TreeMap<>();
        Set<PieceFamily> needed = new LinkedHashSet<>();
        NavigableMap<Long, List<PieceFamily>> unlisted = new TreeMap<>();
        LocalDateTime newestRead = newestRead();
        for (PieceFamily family : catalog.unread()) {
            SetFacts facts = family.mayHoldDatafiles() ? catalog.facts(family) : null;
            if (facts == null || isTooLate(facts)) {
                continue;
            }
            String tag = Objects.requireNonNullElse(facts.tag(), "");
            // A newer set is never skipped by its SCNs, which start lower again after RESETLOGS.
            boolean older = newestRead != null && facts.notAfter() != null && !facts.notAfter().isAfter(newestRead);
            List<EntryLayout.Entry> entries = older || wish.untilScn() < Scn.NONE || wish.tag() != null ? facts.entries() : null;
            if (mayBeOfOtherBranch(facts, choice)) {
                needed.add(family);
            } else if (entries == null) {
                long rank = (wish.allowsTag(tag) ? 1L << Integer.SIZE : 0) + facts.recency();
                unlisted.putIfAbsent(rank, new ArrayList<>());
                Objects.requireNonNull(unlisted.get(rank)).add(family);
            }
            for (EntryLayout.Entry entry : entries == null ? List.<EntryLayout.Entry>of() : entries) {
                Chain chain = choice.chains().get(entry.file());
                Candidate rival = newest.get(entry.file());
                if (chain != null && wants(chain, entry.checkpoint())) {
                    needed.add(family);
                } else if (choice.wouldPrefer(entry.file(), entry.checkpoint(), tag) && (rival == null || entry.checkpoint() > rival.checkpoint)) {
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

    /** The parent that it lacks, or another copy of a layer that is not sound. */
    private static boolean wants(Chain chain, long checkpoint) {
        for (List<Offer> layer : chain.layers()) {
            Offer link = layer.get(0);
            boolean sound = !link.isFlawed() && link.version().damaged().isEmpty() && link.version().lost().isEmpty();
            if (link.checkpoint() == checkpoint && !sound) {
                return true;
            }
        }
        return chain.sought().contains(checkpoint);
    }

    /** Directories do not tell incarnations apart, so a set from before the last RESETLOGS has to be read. */
    private boolean mayBeOfOtherBranch(SetFacts facts, Choice choice) {
        LocalDateTime resetlogs = choice.resetlogsTime();
        return wish.resetlogsScn() != null || (resetlogs != null && facts.notAfter() != null && facts.notAfter().isBefore(resetlogs));
    }

    private boolean isTooLate(SetFacts facts) {
        // A set may begin a little before its checkpoint, but a read-only file's checkpoint may be years before it.
        return wish.untilTime() != null && facts.begunAfter(wish.untilTime().plusDays(1));
    }

    /** When the newest set of datafiles that is indexed began at the earliest, or null. */
    private @Nullable LocalDateTime newestRead() {
        LocalDateTime newest = null;
        for (BackupSet set : catalog.sets()) {
            LocalDateTime begun = set.versions().isEmpty() ? null : catalog.facts(set).notBefore();
            newest = begun != null && (newest == null || begun.isAfter(newest)) ? begun : newest;
        }
        return newest;
    }
}
