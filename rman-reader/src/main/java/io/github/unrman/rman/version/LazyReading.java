package io.github.unrman.rman.version;

import io.github.unrman.block.Scn;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Directory;
import io.github.unrman.rman.envelope.EntryLayout;
import io.github.unrman.rman.envelope.PieceHeader;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Indexes a catalog's families until no other can change the choice. The sets that are read teach where directories
 * list files and checkpoints, so an old backup costs only the reading of its directories.
 */
final class LazyReading {
    private final Catalog catalog;
    private final Wish wish;

    LazyReading(Catalog catalog, Wish wish) {
        this.catalog = catalog;
        this.wish = wish;
    }

    Choice choose() {
        while (true) {
            Choice choice = new Choice(catalog, wish);
            List<List<PieceHeader>> next =
                    (catalog.unread().size() <= 1 && catalog.sets().isEmpty()) || mayHoldOtherBranch(choice)
                            ? List.copyOf(catalog.unread())
                            : needed(choice);
            if (next.isEmpty()) {
                return choice;
            }
            catalog.read(next);
        }
    }

    /** Directories do not tell incarnations apart, so all is read if a RESETLOGS falls among the backups. */
    private boolean mayHoldOtherBranch(Choice choice) {
        LocalDateTime resetlogs = choice.resetlogsTime();
        for (List<PieceHeader> family : catalog.unread()) {
            LocalDateTime begun = catalog.stamps().latest(family.get(0));
            if (wish.resetlogsScn() != null || (resetlogs != null && begun != null && begun.isBefore(resetlogs))) {
                return true;
            }
        }
        return false;
    }

    private record Candidate(List<PieceHeader> family, long checkpoint) {}

    private List<List<PieceHeader>> needed(Choice choice) {
        Map<Integer, Candidate> newest = new TreeMap<>();
        Set<List<PieceHeader>> needed = new LinkedHashSet<>();
        List<List<PieceHeader>> opaque = new ArrayList<>();
        for (List<PieceHeader> family : catalog.unread()) {
            PieceHeader first = family.get(0);
            if (first.file().format().size() < BlockFormat.SMALLEST_IN_DATAFILES || isTooLate(first)) {
                continue;
            }
            List<EntryLayout.Entry> entries =
                    isOlderThanWhatIsRead(first) || wish.untilScn() < Scn.NONE || wish.tag() != null
                            ? entries(family)
                            : null;
            if (entries == null) {
                opaque.add(family);
                continue;
            }
            String tag = first.file().head().database().tag();
            for (EntryLayout.Entry entry : entries) {
                Chain chain = choice.chains().get(entry.file());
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
        return needed.isEmpty() ? newestOf(opaque) : List.copyOf(needed);
    }

    /** The parent that it lacks, or another copy of a layer that is not sound. */
    private static boolean wants(Chain chain, long checkpoint) {
        for (List<Offer> layer : chain.layers()) {
            Offer link = layer.get(0);
            boolean sound = !link.isFlawed()
                    && link.version().damaged().isEmpty()
                    && link.version().lost().isEmpty();
            if (link.checkpoint() == checkpoint && !sound) {
                return true;
            }
        }
        return chain.sought().contains(checkpoint);
    }

    /** One family for each thread's worth would be faster, but each one read may spare all the others. */
    private List<List<PieceHeader>> newestOf(List<List<PieceHeader>> families) {
        long newest = -1;
        for (List<PieceHeader> family : families) {
            newest = Math.max(newest, rank(family.get(0)));
        }
        List<List<PieceHeader>> first = new ArrayList<>();
        for (List<PieceHeader> family : families) {
            if (rank(family.get(0)) == newest) {
                first.add(family);
            }
        }
        return first;
    }

    private long rank(PieceHeader piece) {
        boolean tagged = wish.allowsTag(piece.file().head().database().tag());
        return (tagged ? 1L << Integer.SIZE : 0) + catalog.stamps().guess(piece);
    }

    private boolean isTooLate(PieceHeader piece) {
        // A set may begin a little before its checkpoint, but a read-only file's checkpoint may be years before it.
        return wish.untilTime() != null
                && catalog.stamps().after(piece, wish.untilTime().plusDays(1));
    }

    /** A newer set is never skipped by its SCNs, which start lower again after RESETLOGS. */
    private boolean isOlderThanWhatIsRead(PieceHeader piece) {
        LocalDateTime begun = catalog.stamps().latest(piece);
        for (BackupSet set : catalog.sets()) {
            if (begun != null
                    && !set.versions().isEmpty()
                    && catalog.stamps().after(set.first(), begun.minusSeconds(1))) {
                return true;
            }
        }
        return false;
    }

    private @Nullable List<EntryLayout.Entry> entries(List<PieceHeader> family) {
        List<EntryLayout.Entry> all = new ArrayList<>();
        for (PieceHeader piece : family) {
            Directory directory = Directory.of(piece.file());
            if (!directory.isSound()) {
                return null;
            }
            List<EntryLayout.Entry> entries = catalog.layout().entries(directory);
            if (entries == null) {
                return null;
            }
            all.addAll(entries);
        }
        return all.isEmpty() ? null : all;
    }
}
