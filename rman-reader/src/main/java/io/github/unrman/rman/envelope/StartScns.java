package io.github.unrman.rman.envelope;

import io.github.unrman.block.FileHeader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Finds the SCN from which each file of an incremental set was backed up: at the distance from its number that explains
 * the most files. In a set of one file any stray number may fit as well, so all that do are given.
 */
public final class StartScns {
    /**
     * What a file's own blocks say about its start SCN.
     *
     * @param latest no stored block is older than the start, so it cannot be later than this
     */
    public record Bounds(FileHeader header, long latest) {
        boolean admits(long scn) {
            return scn > header.creationScn()
                    && scn <= latest
                    && scn < header.checkpoint().scn();
        }
    }

    private StartScns() {}

    /** For each file what its start SCN may be, latest first. Only fields at multiples of the alignment count. */
    public static List<SortedSet<Long>> find(Directory directory, List<Bounds> files, int alignment) {
        List<List<Integer>> places = new ArrayList<>();
        // A new file's creation would fit as any other's start, and pass for it.
        Set<Long> creations = new HashSet<>();
        for (Bounds file : files) {
            creations.add(file.header.creationScn());
            places.add(file.latest > file.header.creationScn() ? directory.places(file.header.number()) : List.of());
        }
        List<SortedSet<Long>> starts = new ArrayList<>();
        while (starts.size() < files.size()) {
            starts.add(new TreeSet<>(Comparator.reverseOrder()));
        }
        int best = 1;
        for (int distance = -Directory.REACH; distance <= Directory.REACH; distance++) {
            long[] found = new long[files.size()];
            int count = 0;
            for (int i = 0; i < found.length; i++) {
                found[i] = latest(directory, places.get(i), distance, files.get(i), creations, alignment);
                count += found[i] > 0 ? 1 : 0;
            }
            // A distance that reaches into the neighbouring entries misses at one end, and so explains fewer files.
            for (int i = 0; count >= best && i < found.length; i++) {
                if (count > best) {
                    starts.get(i).clear();
                }
                if (found[i] > 0) {
                    starts.get(i).add(found[i]);
                }
            }
            best = Math.max(best, count);
        }
        return starts;
    }

    private static long latest(
            Directory directory, List<Integer> places, int distance, Bounds file, Set<Long> creations, int alignment) {
        long latest = 0;
        for (int place : places) {
            long scn = (place + distance) % alignment == 0 ? directory.scn(place + distance) : 0;
            latest = file.admits(scn) && !creations.contains(scn) ? Math.max(latest, scn) : latest;
        }
        return latest;
    }
}
