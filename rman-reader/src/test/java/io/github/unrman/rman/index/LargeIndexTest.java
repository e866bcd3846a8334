package io.github.unrman.rman.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.BlockType;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.StoredBlock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Memory for the index of a very large backup. */
class LargeIndexTest {
    private static final int PIECES = 320;
    private static final int SLOTS = 4 << 20;
    private static final long ENTRIES_PER_PIECE = 1_500_000 / PIECES;

    /** 320 pieces of 32 GB make 10 TB. Each has 8 files interleaved block by block, with a gap in every extent. */
    @Test
    void tenTerabytesFitInASmallHeap() {
        LaneSorter sorter = new LaneSorter(new Envelope(new BlockFormat(8192, false), null), 0);
        for (int slot = 0; slot < SLOTS; slot++) {
            int number = 2 + slot / 8 + slot / 8 / 1000 * 24;
            sorter.add(BlockSeries.of(
                    new StoredBlock(StoredBlock.Kind.DATA, BlockType.DATA, 1 + slot % 8, number, 0, 1000, 0, 0, null)));
        }
        byte[] stored = IndexEncoding.encode("piece", sorter.finish(List.of(), null));
        assertThat(stored.length).isLessThan(1 << 20);

        long before = usedHeap();
        List<PieceIndex> all = new ArrayList<>();
        for (int piece = 0; piece < PIECES; piece++) {
            all.add(IndexEncoding.decode("piece", stored).within(ENTRIES_PER_PIECE));
        }
        assertThat(usedHeap() - before).isLessThan(100 << 20);
        assertThat(all.stream()
                                .flatMap(index -> index.lanes().stream())
                                .mapToLong(Lane::count)
                                .sum()
                        * 8192)
                .isEqualTo(10L << 40);
    }

    private static long usedHeap() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
