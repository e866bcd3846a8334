package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What is remembered of earlier rows must never show in a later one. */
class RecentValuesTest {
    private final Random random = new Random(1);

    @Test
    void textsThatDifferInOneByteOrTheirLengthAreKeptApart() {
        Transcoder transcoder = new Utf16(true);
        RecentTexts recent = new RecentTexts(transcoder);
        byte[] units = {0x00, 0x01, 0x41, 0x30, (byte) 0xD8};
        for (int round = 0; round < 2000; round++) {
            byte[] data = new byte[30 + ValueDecoder.SLACK];
            for (int turn = 0, length = random.nextInt(31); turn < 30; turn++) {
                // Every other turn repeats the value, or changes only what lies after it.
                data[turn % 2 == 0 ? random.nextInt(length + 1) : length + random.nextInt(8)] =
                        units[random.nextInt(units.length)];
                length = turn % 10 == 4 ? Math.max(0, length - 2) : length;
                byte[] expected = new byte[3 + 45 + ValueDecoder.SLACK];
                byte[] actual = expected.clone();
                int end = transcoder.toUtf8(data, 0, length, expected, 3);
                assertThat(recent.toUtf8(data, 0, length, actual, 3)).isEqualTo(end);
                assertThat(Arrays.copyOf(actual, Math.max(0, end)))
                        .isEqualTo(Arrays.copyOf(expected, Math.max(0, end)));
            }
        }
    }

    @Test
    void onlyRepeatedTextsAreWorthRemembering() {
        assertThat(paysWith(20)).isTrue();
        assertThat(paysWith(20_000)).isFalse();
    }

    @Test
    void timesOfOneHourAreReadAndCheckedAsAnyOther() {
        RecentHour recent = new RecentHour();
        byte[] data = {120, 124, 2, 29, 24, 1, 1, 0};
        int malformed = 0;
        for (int turn = 0; turn < 100_000; turn++) {
            byte[] value = data.clone();
            value[5] = (byte) random.nextInt(-2, 64);
            value[6] = (byte) random.nextInt(-2, 64);
            value[random.nextInt(5)] += (byte) (turn % 5 == 0 ? random.nextInt(-1, 2) : 0);
            long expected = StoredTime.epochSecond(value, 0);
            assertThat(recent.epochSecond(value, 0)).isEqualTo(expected);
            malformed += expected == StoredTime.MALFORMED ? 1 : 0;
        }
        assertThat(malformed).isBetween(10_000, 50_000);
    }

    private boolean paysWith(int distinctValues) {
        RecentTexts recent = new RecentTexts(new Utf16(true));
        byte[] data = new byte[2 + ValueDecoder.SLACK];
        for (int row = 0; row < 2000; row++) {
            int unit = 1 + random.nextInt(distinctValues);
            data[0] = (byte) (unit >> 8);
            data[1] = (byte) unit;
            recent.toUtf8(data, 0, 2, new byte[3 + ValueDecoder.SLACK], 0);
        }
        return recent.pays();
    }
}
