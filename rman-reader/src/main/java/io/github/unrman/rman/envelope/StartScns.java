package io.github.unrman.rman.envelope;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.HeaderTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The SCNs from which a set's directory may say that a file was backed up. They are found at the distance from the
 * file's number that explains the most files. In a set of one file any stray number may fit as well, so all that do are
 * given.
 *
 * @param possible latest first
 * @param likely those that cannot be a size, a time or parts of two fields
 * @param searched whether a sound directory was searched for them
 */
public record StartScns(List<Long> possible, List<Long> likely, boolean searched) {
    /** Those of a datafile or an image copy. */
    public static final StartScns NONE = new StartScns(List.of(), List.of(), true);

    /** Smaller numbers are common in any directory, as sizes and counts. */
    static final long LEAST_TELLING_SCN = 1 << 16;

    private static final int DAYS_TAKEN_FOR_TIME = 2;
    private static final long USUAL_SCNS_BETWEEN_BACKUPS = 1 << 28;
    private static final int MAX_SCN_GROWTH = 100;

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

    /** Those of each of a set's files. */
    public static List<StartScns> of(Directory directory, List<Bounds> files) {
        List<SortedSet<Long>> possible = find(directory, files, 1);
        List<SortedSet<Long>> aligned = find(directory, files, Integer.BYTES);
        boolean sound = directory.isSound();
        List<StartScns> starts = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            starts.add(new StartScns(List.copyOf(possible.get(i)), likely(aligned.get(i), files.get(i).header), sound));
        }
        return starts;
    }

    /** Whether one of them, too large for a size or a count, lies shortly before an SCN. */
    public boolean hasOneShortlyBefore(long scn) {
        return possible.stream().anyMatch(start -> start >= LEAST_TELLING_SCN && start <= scn && scn - start < scn / 8);
    }

    private static List<Long> likely(SortedSet<Long> starts, FileHeader file) {
        Checkpoint checkpoint = file.checkpoint();
        List<Long> likely = new ArrayList<>();
        for (long start : starts) {
            boolean time = start >>> Integer.SIZE == 0
                    && Duration.between(HeaderTime.of(start), checkpoint.time())
                                    .abs()
                                    .toDays()
                            < DAYS_TAKEN_FOR_TIME;
            boolean count = start < LEAST_TELLING_SCN || start % LEAST_TELLING_SCN == 0 || start == file.blocks();
            boolean near = start > checkpoint.scn() / MAX_SCN_GROWTH
                    && checkpoint.scn() - start < Math.max(USUAL_SCNS_BETWEEN_BACKUPS, checkpoint.scn() / 8);
            // The upper half of a narrow SCN is its wrap and two bytes of junk.
            boolean half = start >>> Integer.SIZE == 0 && (char) start == checkpoint.scn() >>> Integer.SIZE;
            if (near && !time && !count && !half) {
                likely.add(start);
            }
        }
        return likely;
    }

    /** For each file what its start SCN may be, latest first. Only fields at multiples of the alignment count. */
    private static List<SortedSet<Long>> find(Directory directory, List<Bounds> files, int alignment) {
        List<List<Integer>> places = new ArrayList<>();
        // A new file's creation would fit as any other's start, and pass for it. So would the last RESETLOGS.
        Set<Long> creations = new HashSet<>();
        for (Bounds file : files) {
            creations.add(file.header.creationScn());
            creations.add(file.header.resetlogsScn());
            boolean mayHaveStart = file.latest > file.header.creationScn();
            places.add(mayHaveStart ? directory.places(file.header.number()) : new ArrayList<>());
        }
        keepEntries(directory, files, places);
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

    /**
     * A small number stands in many places, and from a stray one a neighbour's SCN may hide the file's own start. So where
     * several files all have their checkpoints at one distance from their numbers, only those places are kept.
     */
    private static void keepEntries(Directory directory, List<Bounds> files, List<List<Integer>> places) {
        Set<Integer> entries = new HashSet<>();
        for (int distance = -Directory.REACH; files.size() > 1 && distance <= Directory.REACH; distance++) {
            List<Integer> found = new ArrayList<>();
            boolean all = true;
            for (int i = 0; all && i < files.size(); i++) {
                all = places.get(i).isEmpty();
                for (int place : places.get(i)) {
                    if (directory.scn(place + distance)
                            == files.get(i).header.checkpoint().scn()) {
                        found.add(place);
                        all = true;
                    }
                }
            }
            entries.addAll(all ? found : List.of());
        }
        for (int i = 0; !entries.isEmpty() && i < files.size(); i++) {
            places.get(i).retainAll(entries);
        }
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
