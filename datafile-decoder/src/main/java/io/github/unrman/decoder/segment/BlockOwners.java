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

    private final NavigableMap<Long, int[]> tablesFrom = new TreeMap<>(Map.of(Long.MIN_VALUE, NONE));

    public void add(int table, List<BlockRange> ranges) {
        for (BlockRange range : ranges) {
            long start = BlockSet.key(range.file(), range.first());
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
        return at(BlockSet.key(file, block));
    }

    /** All claimed blocks, in order, and each once. */
    public List<BlockRange> ranges() {
        List<BlockRange> ranges = new ArrayList<>();
        tablesFrom.forEach((start, tables) -> {
            if (tables.length > 0) {
                ranges.add(BlockSet.range(start, Objects.requireNonNull(tablesFrom.higherKey(start))));
            }
        });
        return ranges;
    }

    private int[] at(long key) {
        return Objects.requireNonNull(tablesFrom.floorEntry(key)).getValue();
    }
}
