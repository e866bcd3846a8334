package io.github.unrman.decoder.segment;

import io.github.unrman.block.source.BlockRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Tells which tables claim a block. The tables of a cluster all claim the same. */
public final class BlockOwners {
    private static final int[] NONE = {};

    /** Block numbers have 32 bits, and the end of a range may be one past the last. */
    private static final int BLOCK_BITS = 33;

    private final NavigableMap<Long, int[]> tablesFrom = new TreeMap<>(Map.of(Long.MIN_VALUE, NONE));

    public void add(int table, List<BlockRange> ranges) {
        for (BlockRange range : ranges) {
            long start = key(range.file(), range.first());
            long end = start + range.count();
            tablesFrom.put(start, at(start));
            tablesFrom.put(end, at(end));
            tablesFrom.subMap(start, end).replaceAll((key, tables) -> {
                int[] more = Arrays.copyOf(tables, tables.length + 1);
                more[tables.length] = table;
                return more;
            });
        }
    }

    public int[] tablesAt(int file, long block) {
        return at(key(file, block));
    }

    /** All claimed blocks, in order, and each once. */
    public List<BlockRange> ranges() {
        List<BlockRange> ranges = new ArrayList<>();
        tablesFrom.forEach((start, tables) -> {
            if (tables.length > 0) {
                long end = Objects.requireNonNull(tablesFrom.higherKey(start));
                ranges.add(new BlockRange((int) (start >> BLOCK_BITS), start & ((1L << BLOCK_BITS) - 1), end - start));
            }
        });
        return ranges;
    }

    private int[] at(long key) {
        return Objects.requireNonNull(tablesFrom.floorEntry(key)).getValue();
    }

    private static long key(int file, long block) {
        return ((long) file << BLOCK_BITS) + block;
    }
}
