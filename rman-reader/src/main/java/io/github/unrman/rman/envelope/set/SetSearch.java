package io.github.unrman.rman.envelope.set;

import io.github.unrman.rman.envelope.Grouping;
import io.github.unrman.rman.envelope.PieceHeader;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.index.IndexedPiece;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the sets in families of pieces: the grouping and the copies under which the lanes fit best. */
final class SetSearch {
    private record Outcome(long trouble, long files, List<BackupSet> sets) {
        /** The pieces that each datafile is put together from. Groupings that agree on this give the same blocks. */
        Set<List<Object>> fileSources() {
            return sets.stream()
                    .flatMap(set -> set.versions().stream())
                    .map(version -> List.<Object>of(
                            version.header().number(),
                            version.parts().stream()
                                    .map(part -> part.piece().name())
                                    .collect(Collectors.toSet())))
                    .collect(Collectors.toSet());
        }
    }

    private final PieceIndexes indexes;

    SetSearch(PieceIndexes indexes) {
        this.indexes = indexes;
    }

    /** Indexes one copy of every piece in these families, all at once. */
    void prepare(List<PieceFamily> families) {
        List<StoredFile> files = new ArrayList<>();
        for (PieceFamily family : families) {
            for (Map<Integer, List<PieceHeader>> set :
                    Grouping.candidates(family.pieces).get(0).sets()) {
                for (List<PieceHeader> copies : set.values()) {
                    files.add(copies.get(0).file());
                }
            }
        }
        indexes.build(files);
    }

    List<BackupSet> sets(List<PieceHeader> family) {
        Outcome outcome = best(family, false);
        boolean proved = outcome.trouble == 0;
        for (BackupSet set : outcome.sets) {
            proved = proved && SurveyProof.holds(set);
        }
        if (!proved) {
            indexes.readThrough(family.stream().map(PieceHeader::file).toList());
            outcome = best(family, true);
        }
        for (BackupSet set : outcome.sets) {
            SurveyProof.admitFiles(set);
        }
        return outcome.sets;
    }

    private Outcome best(List<PieceHeader> family, boolean allCopies) {
        Outcome best = null;
        boolean contested = false;
        for (Grouping grouping : Grouping.candidates(family)) {
            Outcome outcome = assemble(grouping, allCopies);
            if (best == null
                    || outcome.trouble < best.trouble
                    || (outcome.trouble == best.trouble && outcome.files < best.files)) {
                best = outcome;
                contested = false;
            } else if (outcome.trouble == 0 && outcome.files == best.files) {
                contested |= !outcome.fileSources().equals(best.fileSources());
            }
        }
        Outcome chosen = Objects.requireNonNull(best);
        if (contested) {
            chosen.sets.forEach(
                    set -> set.addFlaw("its pieces fit together with others in two ways; name only its own"));
        }
        return chosen;
    }

    private Outcome assemble(Grouping grouping, boolean allCopies) {
        List<BackupSet> sets = new ArrayList<>();
        long trouble = 0;
        long files = 0;
        for (SortedMap<Integer, List<PieceHeader>> copies : grouping.sets()) {
            BackupSet set = assemble(copies, grouping, allCopies);
            sets.add(set);
            trouble += set.assembly().trouble();
            files += set.assembly().fileCount();
        }
        return new Outcome(trouble, files, sets);
    }

    /** Puts one set together from the first copy of each piece, or from the best of all. */
    BackupSet assemble(SortedMap<Integer, List<PieceHeader>> copies, Grouping grouping, boolean allCopies) {
        SetAssembly best = new SetAssembly(choose(copies, 0));
        List<SetAssembly> others = new ArrayList<>();
        if (allCopies) {
            best = improve(copies, best);
            int most = copies.values().stream().mapToInt(List::size).max().orElse(1);
            for (int copy = 0; best.trouble() > 0 && most > 1 && copy < most; copy++) {
                others.add(new SetAssembly(choose(copies, copy)));
            }
        }
        return new BackupSet(copies, grouping, best, others);
    }

    private SortedMap<Integer, IndexedPiece> choose(SortedMap<Integer, List<PieceHeader>> copies, int copy) {
        SortedMap<Integer, IndexedPiece> pieces = new TreeMap<>();
        for (Map.Entry<Integer, List<PieceHeader>> piece : copies.entrySet()) {
            List<PieceHeader> all = piece.getValue();
            pieces.put(
                    piece.getKey(),
                    indexes.of(all.get(Math.min(copy, all.size() - 1)).file()));
        }
        return pieces;
    }

    /** Tries each other copy in turn, and keeps it if the set is the better for it. */
    private SetAssembly improve(SortedMap<Integer, List<PieceHeader>> copies, SetAssembly start) {
        SetAssembly best = start;
        for (Map.Entry<Integer, List<PieceHeader>> piece : copies.entrySet()) {
            for (int copy = 1; copy < piece.getValue().size() && best.trouble() > 0; copy++) {
                SortedMap<Integer, IndexedPiece> swapped = new TreeMap<>(best.pieces());
                swapped.put(
                        piece.getKey(), indexes.of(piece.getValue().get(copy).file()));
                SetAssembly other = new SetAssembly(swapped);
                best = other.trouble() < best.trouble() ? other : best;
            }
        }
        return best;
    }
}
