package io.github.unrman.redo.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectZonesTest {
    private static final int LOG_BYTES = 8 << 20;
    private static final int WANTED = 72_726;

    @ParameterizedTest
    @ValueSource(longs = {LOG_BYTES, 20L << 30})
    void stretchesHoldEachRecordOfAnObjectOnceAndFewOthers(long bytesOfAllLogs) {
        Random random = new Random(bytesOfAllLogs);
        ObjectZones zones = new ObjectZones(LOG_BYTES, bytesOfAllLogs);
        NavigableMap<Long, Integer> records = new TreeMap<>();
        for (long offset = 0; offset < LOG_BYTES; offset += 24 + 4 * random.nextInt(200)) {
            int object = random.nextInt(1000) == 0 ? WANTED : 80_000 + random.nextInt(6);
            records.put(offset, object);
            zones.add(offset, ObjectZones.signature(object));
        }
        Set<Long> visited = new HashSet<>();
        zones.forEachStretch(new long[] {ObjectZones.signature(WANTED)}, (first, end) -> {
            assertThat(records).containsKey(first);
            records.subMap(first, end)
                    .keySet()
                    .forEach(offset -> assertThat(visited.add(offset)).isTrue());
        });
        int all = records.size();
        records.values().removeIf(object -> object != WANTED);
        assertThat(records).hasSizeGreaterThan(5);
        assertThat(visited).containsAll(records.keySet()).hasSizeLessThan(all / 10);
    }
}
