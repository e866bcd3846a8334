package io.github.unrman.block.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.space.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The header block (LHB) of a SecureFile, or a further block of its map. None was ever seen, so it gives every reading
 * of its entries, for the pages to choose from. Source: the order of the fields in redo, as OpenLogReplicator reads it.
 *
 * @param bytes the block from the LOB's id on
 */
public record LobMapBlock(Block bytes) {
    private static final int FURTHER_MAPS = 52;
    private static final int FURTHER_MAP_COUNT = 4;
    private static final int FIRST_START = 12;
    private static final int LAST_START = 256;
    private static final int ENTRY_BLOCKS = 2;
    private static final int ENTRY_RDBA = 4;

    /** The larger entries have two more words, which are not needed. */
    public static final List<Integer> ENTRY_SIZES = List.of(8, 16);

    /** Of a header block: the blocks that carry on its map, in order. */
    public List<Integer> furtherMaps() {
        return IntStream.range(0, FURTHER_MAP_COUNT)
                .map(i -> bytes.i32(FURTHER_MAPS + Integer.BYTES * i))
                .takeWhile(rdba -> rdba != 0)
                .boxed()
                .toList();
    }

    /** For each place where the map may start, its entries up to the first that fails a test. None is empty. */
    public List<List<Extent>> readings(int entrySize, Predicate<Extent> test) {
        List<List<Extent>> readings = new ArrayList<>();
        for (int start = FIRST_START; start <= LAST_START; start += Integer.BYTES) {
            List<Extent> extents = new ArrayList<>();
            for (int at = start; at + entrySize <= bytes.size(); at += entrySize) {
                Extent extent = new Extent(bytes.i32(at + ENTRY_RDBA), bytes.u16(at + ENTRY_BLOCKS));
                if (extent.blocks() == 0 || !test.test(extent)) {
                    break;
                }
                extents.add(extent);
            }
            if (!extents.isEmpty()) {
                readings.add(extents);
            }
        }
        return readings;
    }
}
