package io.github.unrman.rman.envelope.set;

import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.Grouping;
import io.github.unrman.rman.envelope.PieceHeader;
import io.github.unrman.rman.envelope.PieceName;
import io.github.unrman.rman.envelope.StoredFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives pieces whose headers are destroyed a place in a set, for salvage. */
final class HeadlessPieces {
    /** A set with the piece put in, and how many fewer lanes that leaves open. */
    private record Fit(BackupSet old, BackupSet filled, int joinedLanes) {}

    private final DatabaseBackups repository;
    private final SetSearch search;

    HeadlessPieces(DatabaseBackups repository) {
        this.repository = repository;
        search = new SetSearch(repository.indexes());
    }

    /** A piece goes where its name says, or into the one set where most of its lanes join, or starts a set. */
    void place(List<StoredFile> files) {
        repository.indexes().build(files);
        repository.allSets();
        // Only a file header joins lanes, so sets grow from their ends.
        List<BackupSet> singles = new ArrayList<>();
        for (StoredFile file : files) {
            PieceName name = PieceName.parse(file.name());
            singles.add(
                    assemble(new TreeMap<>(Map.of(name == null ? 1 : name.number(), List.of(new PieceHeader(file))))));
        }
        singles.sort(
                Comparator.comparing((BackupSet single) -> single.versions().isEmpty())
                        .thenComparingInt(single -> single.unclosed().size())
                        .thenComparingLong(single -> -single.newestScn()));
        for (boolean joined = true; !singles.isEmpty(); ) {
            if (!joined) {
                repository.add(singles.remove(0));
            }
            joined = singles.removeIf(this::join);
        }
    }

    private boolean join(BackupSet single) {
        List<Fit> best = new ArrayList<>();
        for (BackupSet set : repository.sets()) {
            for (Fit fit : fits(single, set)) {
                if (!best.isEmpty() && fit.joinedLanes > best.get(0).joinedLanes) {
                    best.clear();
                }
                if (fit.joinedLanes > 0 && (best.isEmpty() || fit.joinedLanes == best.get(0).joinedLanes)) {
                    best.add(fit);
                }
            }
        }
        if (best.isEmpty()
                || best.stream().map(fit -> fileNumbers(fit.old)).distinct().count() > 1) {
            return false;
        }
        // Among the nights of the same files, it belongs to the one that its newest block is nearest to.
        Fit fit = Collections.min(
                best, Comparator.comparingLong(each -> Math.abs(checkpoint(each.old) - single.newestScn())));
        repository.remove(fit.old);
        repository.add(fit.filled);
        return true;
    }

    private List<Fit> fits(BackupSet single, BackupSet set) {
        PieceHeader piece = single.first();
        PieceName name = PieceName.parse(single.name());
        PieceName setName = PieceName.parse(set.name());
        if (!set.first().file().format().equals(piece.file().format())) {
            return List.of();
        }
        if (name != null && setName != null) {
            return name.set().equals(setName.set())
                    ? List.of(new Fit(set, assemble(with(set.copies(), name.number(), piece)), Integer.MAX_VALUE))
                    : List.of();
        }
        List<Fit> fits = new ArrayList<>();
        for (SortedMap<Integer, List<PieceHeader>> pieces : placesIn(set, piece)) {
            BackupSet filled = assemble(pieces);
            fits.add(new Fit(
                    set,
                    filled,
                    set.unclosed().size()
                            + single.unclosed().size()
                            - filled.unclosed().size()));
        }
        return fits;
    }

    /** Where the numbers are known it can only fill a hole. Otherwise it may go anywhere. */
    private static List<SortedMap<Integer, List<PieceHeader>>> placesIn(BackupSet set, PieceHeader piece) {
        SortedMap<Integer, List<PieceHeader>> known = set.copies();
        List<SortedMap<Integer, List<PieceHeader>>> ways = new ArrayList<>();
        long withHeaders = known.values().stream()
                .filter(copies -> copies.get(0).file().head().kind() == FileStart.Kind.PIECE)
                .count();
        boolean numbered = withHeaders > 1 || known.lastKey() > known.size();
        for (int number = known.lastKey() + 1; number >= 1; number--) {
            if (!known.containsKey(number)) {
                ways.add(with(known, number, piece));
            } else if (!numbered) {
                SortedMap<Integer, List<PieceHeader>> shifted = new TreeMap<>(known.headMap(number));
                known.tailMap(number).forEach((later, copies) -> shifted.put(later + 1, copies));
                ways.add(with(shifted, number, piece));
            }
        }
        return ways;
    }

    private static SortedMap<Integer, List<PieceHeader>> with(
            SortedMap<Integer, List<PieceHeader>> known, int number, PieceHeader piece) {
        SortedMap<Integer, List<PieceHeader>> pieces = new TreeMap<>(known);
        pieces.merge(
                number,
                List.of(piece),
                (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
        return pieces;
    }

    private BackupSet assemble(SortedMap<Integer, List<PieceHeader>> pieces) {
        return search.assemble(pieces, new Grouping(-1, true, List.of(pieces)), true);
    }

    private static Set<Integer> fileNumbers(BackupSet set) {
        return set.versions().stream().map(version -> version.header().number()).collect(Collectors.toSet());
    }

    private static long checkpoint(BackupSet set) {
        return set.versions().stream()
                .mapToLong(StoredDatafile::checkpoint)
                .max()
                .orElse(0);
    }
}
