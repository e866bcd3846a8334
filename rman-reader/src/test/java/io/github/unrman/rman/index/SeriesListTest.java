package io.github.unrman.rman.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.BlockType;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.StoredBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SeriesListTest {
    @Test
    void seriesGiveTheIndexThatSingleBlocksGive() {
        int saved = 0;
        for (int seed = 0; seed < 500; seed++) {
            List<StoredBlock> blocks = disorderlyBlocks(new Random(seed));
            SeriesList list = new SeriesList();
            blocks.forEach(list::add);
            List<BlockSeries> gathered = list.finish();
            assertThat(index(gathered))
                    .as("seed %d", seed)
                    .isEqualTo(index(blocks.stream().map(BlockSeries::of).toList()));
            saved += blocks.size() - gathered.size();
        }
        assertThat(saved).isGreaterThan(10_000);
    }

    /** Short rows of two files and a log, which often jump back or overlap. */
    private static List<StoredBlock> disorderlyBlocks(Random random) {
        List<StoredBlock> blocks = new ArrayList<>();
        int[] next = {2, 2, 2};
        for (int row = 0; row < 40; row++) {
            int tag = random.nextInt(next.length);
            next[tag] = Math.max(1, next[tag] + (random.nextBoolean() ? 0 : random.nextInt(-12, 8)));
            for (int count = random.nextInt(1, 12); count > 0; count--) {
                StoredBlock.Kind kind = tag == 0 ? StoredBlock.Kind.REDO : StoredBlock.Kind.DATA;
                blocks.add(new StoredBlock(
                        kind, BlockType.DATA, tag, next[tag]++, 0, random.nextInt(1 << 20), 0, 0, null));
            }
        }
        return blocks;
    }

    private static byte[] index(List<BlockSeries> blocks) {
        LaneSorter sorter = new LaneSorter(new Envelope(new BlockFormat(8192, false), null), 0);
        blocks.forEach(sorter::add);
        return IndexEncoding.encode("piece", sorter.finish(List.of(), null));
    }
}
