package io.github.unrman.decoder.segment;

import io.github.unrman.block.source.BlockRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A set of blocks, held as runs. */
public final class BlockSet implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int BLOCK_BITS = 40;

    /** From the key of each run's first block to the key after its last. Runs never touch. */
    private final TreeMap<Long, Long> runs = new TreeMap<>();

    /** Orders blocks by file, then number. */
    public static long key(int file, long block) {
        return (long) file << BLOCK_BITS | block;
    }

    /** Adds blocks, and tells whether all of them were new. */
    public boolean add(BlockRange range) {
        long start = key(range.file(), range.first());
        long end = start + range.count();
        boolean allNew = true;
        long from = start;
        long to = end;
        for (var run = runs.floorEntry(to); run != null && run.getValue() >= from; run = runs.floorEntry(to)) {
            allNew &= run.getValue() <= start || run.getKey() >= end;
            from = Math.min(from, run.getKey());
            to = Math.max(to, run.getValue());
            runs.remove(run.getKey());
        }
        if (from < to) {
            runs.put(from, to);
        }
        return allNew;
    }

    public boolean add(int file, long block) {
        return add(new BlockRange(file, block, 1));
    }

    public boolean addAll(BlockSet other) {
        boolean allNew = true;
        for (BlockRange range : other.ranges()) {
            allNew &= add(range);
        }
        return allNew;
    }

    public boolean contains(int file, long block) {
        var run = runs.floorEntry(key(file, block));
        return run != null && run.getValue() > key(file, block);
    }

    public boolean intersects(BlockRange range) {
        var run = runs.lowerEntry(key(range.file(), range.end()));
        return run != null && run.getValue() > key(range.file(), range.first());
    }

    /** The parts of a range that are not in this set. */
    public List<BlockRange> gapsIn(BlockRange range) {
        List<BlockRange> gaps = new ArrayList<>();
        long at = key(range.file(), range.first());
        long end = at + range.count();
        while (at < end) {
            var covering = runs.floorEntry(at);
            if (covering != null && covering.getValue() > at) {
                at = covering.getValue();
            } else {
                Long next = runs.higherKey(at);
                long gapEnd = next == null ? end : Math.min(next, end);
                gaps.add(range(at, gapEnd));
                at = gapEnd;
            }
        }
        return gaps;
    }

    /** In order of file and block. */
    public List<BlockRange> ranges() {
        List<BlockRange> ranges = new ArrayList<>();
        for (var run : runs.entrySet()) {
            ranges.add(range(run.getKey(), run.getValue()));
        }
        return ranges;
    }

    public boolean isEmpty() {
        return runs.isEmpty();
    }

    public long size() {
        return ranges().stream().mapToLong(BlockRange::count).sum();
    }

    /** The first few ranges, for a message. */
    @Override
    public String toString() {
        int shown = 5;
        String text = ranges().stream().limit(shown).map(BlockRange::toString).collect(Collectors.joining(", "));
        return runs.size() > shown ? text + " and " + (runs.size() - shown) + " more ranges" : text;
    }

    /** The blocks from one key up to another. */
    static BlockRange range(long start, long end) {
        return new BlockRange((int) (start >>> BLOCK_BITS), start & (1L << BLOCK_BITS) - 1, end - start);
    }
}
