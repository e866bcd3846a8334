package io.github.unrman.rman.scan;

import io.github.unrman.block.source.BlockRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** Turns sets of block numbers into ranges, and back. */
public final class Ranges {
    private static final long LAST_BLOCK = 0xFFFF_FFFFL;

    private Ranges() {}

    public static List<BlockRange> of(int file, RoaringBitmap blocks) {
        return of(file, blocks, 0, LAST_BLOCK);
    }

    static List<BlockRange> of(SortedMap<Integer, RoaringBitmap> byFile) {
        List<BlockRange> ranges = new ArrayList<>();
        for (Map.Entry<Integer, RoaringBitmap> file : byFile.entrySet()) {
            ranges.addAll(of(file.getKey(), file.getValue()));
        }
        return ranges;
    }

    static SortedMap<Integer, RoaringBitmap> byFile(List<BlockRange> wanted) {
        SortedMap<Integer, RoaringBitmap> byFile = new TreeMap<>();
        for (BlockRange range : wanted) {
            long end = Math.min(range.end(), 1L << Integer.SIZE);
            if (range.first() >= 0 && range.first() < end) {
                byFile.putIfAbsent(range.file(), new RoaringBitmap());
                Objects.requireNonNull(byFile.get(range.file())).add(range.first(), end);
            }
        }
        return byFile;
    }

    static List<BlockRange> of(int file, RoaringBitmap blocks, long first, long last) {
        List<BlockRange> ranges = new ArrayList<>();
        long start = blocks.nextValue((int) first);
        while (start >= 0 && start <= last) {
            long end = endOfRange(blocks, start, last + 1);
            ranges.add(new BlockRange(file, start, end - start));
            start = end > last ? -1 : blocks.nextValue((int) end);
        }
        return ranges;
    }

    /** Gallops, so that the cost follows the range's length and not the set's. */
    private static long endOfRange(RoaringBitmap blocks, long start, long limit) {
        long end = start + 1;
        long step = 1;
        for (; end + step <= limit && holds(blocks, end, step); step *= 2) {
            end += step;
        }
        for (step /= 2; step > 0; step /= 2) {
            end += end + step <= limit && holds(blocks, end, step) ? step : 0;
        }
        return end;
    }

    /** RoaringBitmap 1.3.0's {@code contains} is wrongly true for some ranges that cross a multiple of 65,536. */
    private static boolean holds(RoaringBitmap blocks, long first, long count) {
        return blocks.rangeCardinality(first, first + count) == count;
    }
}
