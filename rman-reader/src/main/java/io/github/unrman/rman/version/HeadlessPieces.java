package io.github.unrman.rman.version;

import io.github.unrman.rman.envelope.Grouping;
import io.github.unrman.rman.envelope.PieceHeader;
import io.github.unrman.rman.envelope.PieceName;
import io.github.unrman.rman.envelope.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives pieces whose headers are destroyed a place in a set, for salvage. */
final class HeadlessPieces {
    private final Catalog catalog;
    private final SetSearch search;

    HeadlessPieces(Catalog catalog) {
        this.catalog = catalog;
        search = new SetSearch(catalog.indexes());
    }

    /** A piece goes where its name says, or into the one hole in a set where most lanes join, or stands alone. */
    void place(List<StoredFile> files) {
        catalog.indexes().build(files);
        catalog.allSets();
        Map<String, SortedMap<Integer, List<PieceHeader>>> newSets = new TreeMap<>();
        for (StoredFile file : files) {
            PieceHeader piece = new PieceHeader(file);
            PieceName name = PieceName.parse(file.name());
            if (!fillHole(piece, name)) {
                newSets.computeIfAbsent(name == null ? file.name() : name.set(), unused -> new TreeMap<>())
                        .computeIfAbsent(name == null ? 1 : name.number(), unused -> new ArrayList<>())
                        .add(piece);
            }
        }
        for (SortedMap<Integer, List<PieceHeader>> pieces : newSets.values()) {
            catalog.add(search.assemble(pieces, new Grouping(-1, true, List.of(pieces)), true));
        }
    }

    private boolean fillHole(PieceHeader piece, @Nullable PieceName name) {
        List<BackupSet> olds = new ArrayList<>();
        List<BackupSet> fits = new ArrayList<>();
        int most = 1;
        for (BackupSet set : catalog.sets()) {
            PieceName setName = PieceName.parse(set.name());
            boolean named = name != null && setName != null;
            if (set.first().file().format().equals(piece.file().format())
                    && (!named
                            || Objects.requireNonNull(name)
                                    .set()
                                    .equals(Objects.requireNonNull(setName).set()))) {
                for (SortedMap<Integer, List<PieceHeader>> pieces : withPiece(set, piece, named ? name : null)) {
                    BackupSet filled = search.assemble(pieces, new Grouping(-1, true, List.of(pieces)), true);
                    int joined = named ? Integer.MAX_VALUE : joinedLanes(filled, set, piece);
                    if (joined > most) {
                        olds.clear();
                        fits.clear();
                        most = joined;
                    }
                    if (joined == most) {
                        olds.add(set);
                        fits.add(filled);
                    }
                }
            }
        }
        if (fits.size() == 1) {
            catalog.remove(olds.get(0));
            catalog.add(fits.get(0));
        }
        return fits.size() == 1;
    }

    /** How many fewer loose ends the two leave together than apart. */
    private int joinedLanes(BackupSet filled, BackupSet set, PieceHeader piece) {
        SortedMap<Integer, List<PieceHeader>> alone = new TreeMap<>(Map.of(1, List.of(piece)));
        BackupSet single = search.assemble(alone, new Grouping(-1, true, List.of(alone)), false);
        return set.unclosed().size()
                + single.unclosed().size()
                - filled.unclosed().size();
    }

    private static List<SortedMap<Integer, List<PieceHeader>>> withPiece(
            BackupSet set, PieceHeader piece, @Nullable PieceName name) {
        List<SortedMap<Integer, List<PieceHeader>>> ways = new ArrayList<>();
        SortedMap<Integer, List<PieceHeader>> known = set.copies();
        if (name == null && !set.grouping().numbered()) {
            // A piece that stood alone may as well be the second.
            ways.add(new TreeMap<>(Map.of(1, List.of(piece), 2, set.pieces())));
        }
        for (int number = 1; number <= Math.max(known.lastKey() + 1, name == null ? 0 : name.number()); number++) {
            boolean beside = number == 1 || known.containsKey(number - 1) || known.containsKey(number + 1);
            if (name != null ? number == name.number() : beside && !known.containsKey(number)) {
                SortedMap<Integer, List<PieceHeader>> pieces = new TreeMap<>(known);
                pieces.merge(
                        number,
                        List.of(piece),
                        (old, added) ->
                                Stream.concat(old.stream(), added.stream()).toList());
                ways.add(pieces);
            }
        }
        return ways;
    }
}
