package io.github.unrman.rman.envelope;

import io.github.unrman.block.FileHeader;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Learns where directories keep file numbers and checkpoints, so that sets can be told apart without indexing them. */
public final class EntryLayout {
    /** A file that a directory seems to list. */
    public record Entry(int file, long checkpoint) {}

    private static final long SCN_LIMIT = 1L << 48;

    /** For each distance from a file number to its checkpoint that fits so far, where in a block the numbers stood. */
    private @Nullable Map<Integer, SortedSet<Integer>> places;

    private int extent;

    /** Takes note of the first piece of a whole set. */
    public void learn(Directory directory, List<FileHeader> files) {

        for (FileHeader file : files) {
            Map<Integer, SortedSet<Integer>> found = placesOf(directory, file);
            if (places != null) {
                found.keySet().retainAll(places.keySet());
                for (Map.Entry<Integer, SortedSet<Integer>> fit : places.entrySet()) {
                    found.getOrDefault(fit.getKey(), new TreeSet<>()).addAll(fit.getValue());
                }
            }
            places = found;
        }
        extent = Math.max(extent, directory.extent());
    }

    /** All that a directory lists under any reading that still fits, or null if it may list more. */
    public @Nullable List<Entry> entries(Directory directory) {
        if (places == null || places.isEmpty()) {
            return null;
        }
        List<Entry> entries = new ArrayList<>();
        for (Map.Entry<Integer, SortedSet<Integer>> fit : places.entrySet()) {
            int stride = stride(fit.getValue());
            if (stride == 0 && (directory.extent() > extent + Long.BYTES || extent > directory.blockSize() / 2)) {
                return null;
            }
            int step = stride == 0 ? directory.blockSize() : stride;
            for (int block = 0; block < directory.size(); block += directory.blockSize()) {
                for (int at = fit.getValue().first() % step; at < directory.blockSize(); at += step) {
                    add(entries, directory.number(block + at), directory.scn(block + at + fit.getKey()));
                }
            }
        }
        return entries;
    }

    /** Whether a directory lists a file with a checkpoint between two SCNs, or null if directories cannot be read. */
    public @Nullable Boolean lists(Directory directory, int file, long from, long to) {
        if (places == null || places.isEmpty()) {
            return null;
        }
        for (int place : directory.places(file)) {
            for (Map.Entry<Integer, SortedSet<Integer>> fit : places.entrySet()) {
                long scn = directory.scn(place + fit.getKey());
                // Out of line, the number may be the upper bytes of a size, and the SCN a part of any other field.
                if (scn >= from && scn <= to && (scn == from || isInLine(place, fit.getValue()))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a directory can be read by these files, and lists no other under any reading that fits them. */
    public static boolean listsOnly(Directory directory, List<FileHeader> files) {
        EntryLayout layout = new EntryLayout();
        layout.learn(directory, files);
        List<Entry> entries = directory.isSound() ? layout.entries(directory) : null;
        if (entries == null || layout.places == null) {
            return false;
        }
        Set<Integer> numbers = new HashSet<>();
        Set<Long> checkpoints = new HashSet<>();
        for (FileHeader file : files) {
            numbers.add(file.number());
            checkpoints.add(file.checkpoint().scn());
        }
        // The step between these files' entries may pass over others, but files of one set share checkpoints.
        for (int at = 0; at < directory.size(); at++) {
            if (directory.scn(at) != 0 && checkpoints.contains(directory.scn(at))) {
                for (int distance : layout.places.keySet()) {
                    add(entries, directory.number(at - distance), directory.scn(at));
                }
            }
        }
        for (Entry entry : entries) {
            if (!numbers.contains(entry.file)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a place is aligned as the known ones are, up to the size of a word. */
    private static boolean isInLine(int place, SortedSet<Integer> known) {
        return (place - known.first()) % Integer.lowestOneBit(stride(known) | Integer.BYTES) == 0;
    }

    private static void add(List<Entry> entries, int file, long checkpoint) {
        if (file > 0 && checkpoint > 0 && checkpoint < SCN_LIMIT) {
            entries.add(new Entry(file, checkpoint));
        }
    }

    private static Map<Integer, SortedSet<Integer>> placesOf(Directory directory, FileHeader file) {
        Map<Integer, SortedSet<Integer>> found = new TreeMap<>();
        for (int place : directory.places(file.number())) {
            for (int distance = -Directory.REACH; distance <= Directory.REACH; distance++) {
                if (directory.scn(place + distance) == file.checkpoint().scn()) {
                    found.computeIfAbsent(distance, unused -> new TreeSet<>()).add(place % directory.blockSize());
                }
            }
        }
        return found;
    }

    /** The greatest step that reaches all places from the first, or 0 if there is only one. */
    private static int stride(SortedSet<Integer> places) {
        BigInteger stride = BigInteger.ZERO;
        for (int place : places) {
            stride = stride.gcd(BigInteger.valueOf((long) place - places.first()));
        }
        return stride.intValue();
    }
}
