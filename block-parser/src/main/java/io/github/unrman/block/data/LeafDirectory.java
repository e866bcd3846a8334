package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Where the entries of a leaf are, and with prefix compression, the prefix that holds each one's leading key columns.
 *
 * <p>No such leaf was ever seen. It is recalled that its header has four more bytes, with the numbers of prefixes and of
 * their columns; that it has four bytes of directory for each prefix; and that a prefix is a flag, a lock and columns. The
 * order of all these is unknown, so every reading is offered, for the entries to rule out.
 *
 * @param prefixes for each entry, where its prefix starts in the block; empty in a plain leaf
 */
@SuppressWarnings("ArrayRecordComponent") // compared by content below
public record LeafDirectory(int[] entries, int[] prefixes, int prefixColumns) {
    private static final int USABLE_SIZE = 32;
    private static final int PREFIX_FIELDS = IndexBlock.LEAF_DIRECTORY;
    private static final int PREFIXED_DIRECTORY = PREFIX_FIELDS + 4;
    private static final int PREFIX_ENTRY_SIZE = 4;

    /** What the number beside a prefix's offset says of its entries. One leaf may fit several of these. */
    public enum Share {
        COUNT,
        FIRST,
        LAST,
        END
    }

    /** The readings that its numbers allow, no two alike. A plain leaf has one. */
    public static List<LeafDirectory> readings(IndexBlock leaf, Set<Share> shares) {
        if (!leaf.isPrefixed()) {
            int[] entries = new int[leaf.entryCount()];
            Arrays.setAll(entries, leaf::entry);
            return List.of(new LeafDirectory(entries, new int[0], 0));
        }
        if (leaf.entryCount() == 0) {
            return List.of(new LeafDirectory(new int[0], new int[0], 0));
        }
        List<LeafDirectory> readings = new ArrayList<>();
        int start = leaf.base() + PREFIXED_DIRECTORY;
        int prefixBytes = PREFIX_ENTRY_SIZE * prefixCount(leaf.block(), leaf.base());
        addReadings(leaf, start, start + prefixBytes, shares, readings);
        addReadings(leaf, start + 2 * leaf.entryCount(), start, shares, readings);
        return readings;
    }

    /** Keeps the meanings that a leaf allows, unless it allows none. Oracle means the same in all leaves. */
    public static void narrow(Set<Share> shares, IndexBlock leaf) {
        List<Share> possible = shares.stream()
                .filter(share -> !readings(leaf, Set.of(share)).isEmpty())
                .toList();
        if (!possible.isEmpty()) {
            shares.retainAll(possible);
        }
    }

    /** Where the room for entries ends in the block. */
    public static int usableEnd(IndexBlock leaf) {
        return leaf.base() + leaf.block().u16(leaf.base() + USABLE_SIZE);
    }

    /** Whether the header of a leaf starts here whose directories add up only with prefixes. */
    static boolean isPrefixed(Block block, int base) {
        if (base + PREFIXED_DIRECTORY >= block.size() || block.u8(base) != 0) {
            return false;
        }
        int count = prefixCount(block, base);
        return count >= 0 && (block.u16(base + PREFIX_FIELDS) == count || block.u16(base + PREFIX_FIELDS + 2) == count);
    }

    private static int prefixCount(Block block, int base) {
        int bytes = block.u16(base + IndexBlock.FREE_BEGIN)
                - PREFIXED_DIRECTORY
                - 2 * block.u16(base + IndexBlock.ENTRY_COUNT);
        return bytes % PREFIX_ENTRY_SIZE == 0 ? bytes / PREFIX_ENTRY_SIZE : -1;
    }

    private static void addReadings(
            IndexBlock leaf, int prefixDirectory, int entryDirectory, Set<Share> shares, List<LeafDirectory> readings) {
        int[] entries = new int[leaf.entryCount()];
        Arrays.setAll(entries, i -> leaf.base() + leaf.block().u16(entryDirectory + 2 * i));
        // The number of columns is one of the two bytes beside the number of prefixes.
        int fields = leaf.base() + PREFIX_FIELDS;
        int columnsAt = fields + (leaf.block().u16(fields) == prefixCount(leaf.block(), leaf.base()) ? 2 : 0);
        for (int offsetAt = 0; offsetAt <= 2 && areItems(leaf, entries); offsetAt += 2) {
            for (Share share : shares) {
                int[] prefixes = prefixes(leaf, prefixDirectory + offsetAt, prefixDirectory + 2 - offsetAt, share);
                for (int field = columnsAt; field < columnsAt + 2 && areItems(leaf, prefixes); field++) {
                    LeafDirectory reading =
                            new LeafDirectory(entries, prefixes, leaf.block().u8(field));
                    if (reading.prefixColumns > 0
                            && reading.prefixColumns < leaf.keyColumns()
                            && readings.stream().noneMatch(reading::isLike)) {
                        readings.add(reading);
                    }
                }
            }
        }
    }

    /** An entry that the shares leave out or take twice makes this give an offset of 0. */
    private static int[] prefixes(IndexBlock leaf, int offsets, int shares, Share share) {
        Block block = leaf.block();
        int count = prefixCount(block, leaf.base());
        int[] prefixes = new int[leaf.entryCount()];
        for (int i = 0, first = 0; i < count; i++) {
            int number = block.u16(shares + PREFIX_ENTRY_SIZE * i);
            int end = switch (share) {
                case COUNT -> first + number;
                case FIRST ->
                    number != first
                            ? -1
                            : i + 1 == count ? prefixes.length : block.u16(shares + PREFIX_ENTRY_SIZE * (i + 1));
                case LAST -> number + 1;
                case END -> number;
            };
            if (end < first || end > prefixes.length) {
                return new int[prefixes.length];
            }
            Arrays.fill(prefixes, first, end, leaf.base() + block.u16(offsets + PREFIX_ENTRY_SIZE * i));
            first = end;
        }
        return prefixes;
    }

    private static boolean areItems(IndexBlock leaf, int[] starts) {
        int first = leaf.base() + leaf.block().u16(leaf.base() + IndexBlock.FREE_BEGIN);
        int last = leaf.block().size() - CacheHeader.TAIL_SIZE - IndexBlock.ENTRY_DATA;
        return Arrays.stream(starts).allMatch(start -> start >= first && start <= last);
    }

    private boolean isLike(LeafDirectory other) {
        return prefixColumns == other.prefixColumns
                && Arrays.equals(prefixes, other.prefixes)
                && Arrays.equals(entries, other.entries);
    }
}
