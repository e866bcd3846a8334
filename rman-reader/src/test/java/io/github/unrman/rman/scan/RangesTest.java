package io.github.unrman.rman.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.source.BlockRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

class RangesTest {
    /** A bitmap keeps so many numbers together, and small test files never reach the second lot. */
    private static final long CONTAINER = 1 << 16;

    @Test
    void rangesEndWhereTheyShouldInLargeFiles() {
        Random random = new Random(1);
        for (int trial = 0; trial < 2000; trial++) {
            List<BlockRange> ranges = new ArrayList<>();
            RoaringBitmap blocks = new RoaringBitmap();
            long end = random.nextInt(60_000) * CONTAINER;
            for (int count = 1 + random.nextInt(4); count > 0; count--) {
                long first = after(end, random);
                end = after(first, random);
                ranges.add(new BlockRange(7, first, end - first));
                blocks.add(first, end);
            }
            assertThat(Ranges.of(7, blocks)).isEqualTo(ranges);
        }
    }

    private static long after(long number, Random random) {
        long edge = (number / CONTAINER + 1 + random.nextInt(2)) * CONTAINER;
        return random.nextBoolean()
                ? Math.max(number + 1, edge - 1 + random.nextInt(3))
                : number + 1 + random.nextInt(70_000);
    }
}
