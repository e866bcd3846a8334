package io.github.unrman.rman.envelope;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One way to sort kindred pieces into sets.
 *
 * @param counter the header offset of the piece number, or -1 if that is not how the pieces were numbered
 * @param numbered whether anything numbered the pieces; if not, each stands alone as number 1
 * @param sets for each set, the copies of each piece by its number
 */
public record Grouping(int counter, boolean numbered, List<SortedMap<Integer, List<PieceHeader>>> sets) {
    private static final int MAX_CANDIDATES = 16;

    /** Splits pieces into families. No set reaches across two, but sets that began together may share one. */
    public static List<List<PieceHeader>> families(List<PieceHeader> pieces) {
        List<List<PieceHeader>> families = new ArrayList<>();
        for (PieceHeader piece : pieces) {
            List<PieceHeader> home = null;
            for (Iterator<List<PieceHeader>> all = families.iterator(); all.hasNext(); ) {
                List<PieceHeader> family = all.next();
                if (!hasKin(family, piece)) {
                    continue;
                }
                if (home == null) {
                    home = family;
                } else {
                    home.addAll(family);
                    all.remove();
                }
            }
            if (home == null) {
                home = new ArrayList<>();
                families.add(home);
            }
            home.add(piece);
        }
        return families;
    }

    /** Every grouping that a family's headers or names allow. The lanes must choose among them. */
    public static List<Grouping> candidates(List<PieceHeader> family) {
        List<Grouping> groupings = new ArrayList<>();
        boolean anyStart = false;
        for (int counter : varyingFields(family)) {
            Grouping grouping = group(family, counter);
            groupings.add(grouping);
            anyStart |= grouping.sets.stream().anyMatch(set -> set.firstKey() == 1 && set.size() > 1);
        }
        Grouping named = byName(family);
        if (named != null) {
            groupings.add(named);
        } else if (!anyStart) {
            // With a counter that starts at 1, to take the pieces singly could only hide a gap.
            groupings.add(group(family, -1));
        }
        return groupings;
    }

    private static boolean hasKin(List<PieceHeader> family, PieceHeader piece) {
        for (PieceHeader member : family) {
            if (member.akin(piece)) {
                return true;
            }
        }
        return false;
    }

    /** The offsets of 16-bit fields whose low byte varies, and that are never 0. */
    private static List<Integer> varyingFields(List<PieceHeader> family) {
        PieceHeader first = family.get(0);
        int lowByte = first.file().format().bigEndian() ? 1 : 0;
        SortedSet<Integer> offsets = new TreeSet<>();
        for (PieceHeader piece : family) {
            for (int at = first.mismatch(piece, 0); at >= 0; at = first.mismatch(piece, at + 1)) {
                offsets.add(at - lowByte);
            }
        }
        List<Integer> fields = new ArrayList<>();
        for (int at : offsets) {
            if (fields.size() < MAX_CANDIDATES && family.stream().allMatch(piece -> piece.u16(at) > 0)) {
                fields.add(at);
            }
        }
        return fields;
    }

    private static Grouping group(List<PieceHeader> family, int counter) {
        List<SortedMap<Integer, List<PieceHeader>>> sets = new ArrayList<>();
        List<PieceHeader> examples = new ArrayList<>();
        for (PieceHeader piece : family) {
            int set = 0;
            while (set < sets.size() && !examples.get(set).agreesAround(piece, Math.max(counter, 0))) {
                set++;
            }
            if (set == sets.size()) {
                sets.add(new TreeMap<>());
                examples.add(piece);
            }
            add(sets.get(set), counter < 0 ? 1 : piece.u16(counter), piece);
        }
        return new Grouping(counter, counter >= 0, sets);
    }

    private static @Nullable Grouping byName(List<PieceHeader> family) {
        Map<String, SortedMap<Integer, List<PieceHeader>>> sets = new TreeMap<>();
        for (PieceHeader piece : family) {
            PieceName name = piece.name();
            if (name == null) {
                return null;
            }
            sets.putIfAbsent(name.set(), new TreeMap<>());
            add(sets.get(name.set()), name.number(), piece);
        }
        return new Grouping(-1, true, List.copyOf(sets.values()));
    }

    private static void add(Map<Integer, List<PieceHeader>> set, int number, PieceHeader piece) {
        set.computeIfAbsent(number, unused -> new ArrayList<>()).add(piece);
    }
}
