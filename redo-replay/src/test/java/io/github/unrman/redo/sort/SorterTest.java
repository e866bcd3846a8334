package io.github.unrman.redo.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SorterTest {
    @Test
    void sortsAcrossRunsAndBuffers() {
        SplittableRandom random = new SplittableRandom(1);
        List<long[]> expected = new ArrayList<>();
        try (Sorter sorter = new Sorter()) {
            for (int count : new int[] {300_000, 1, 0, 777}) {
                RunBuffer buffer = sorter.newBuffer();
                for (int i = 0; i < count; i++) {
                    long[] entry = {random.nextLong(500), random.nextLong(300), random.nextLong()};
                    expected.add(entry);
                    buffer.add(entry[0], entry[1], entry[2]);
                }
                buffer.flush();
            }
            expected.sort(Arrays::compare);
            SortedEntries sorted = sorter.sorted();
            assertThat(sorted.size()).isEqualTo(expected.size());
            assertThat(IntStream.range(0, expected.size())
                            .filter(i -> !Arrays.equals(
                                    expected.get(i), new long[] {sorted.key(i), sorted.order(i), sorted.value(i)})))
                    .isEmpty();
            assertThat(sorted.seek(250, 7))
                    .isEqualTo(expected.stream()
                            .filter(entry -> entry[0] * 300 + entry[1] < 250 * 300 + 7)
                            .count());
            for (int trial = 0; trial < 2000; trial++) {
                long first = random.nextLong(sorted.size() + 1);
                long key = random.nextLong(502);
                long order = random.nextLong(300);
                assertThat(sorted.seekFrom(first, key, order)).isEqualTo(Math.max(first, sorted.seek(key, order)));
            }
        }
    }
}
