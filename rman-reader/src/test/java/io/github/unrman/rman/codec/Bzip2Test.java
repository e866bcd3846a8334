package io.github.unrman.rman.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Bzip2Test {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 9})
    void decodesSeveralBlocksOfEachLevel(int level) throws IOException {
        assertRoundTrip(Streams.mixed(level, level * 130_000), level);
    }

    @Test
    void decodesFullBlocksOfNoise() throws IOException {
        byte[] plain = new byte[950_000];
        new Random(1).nextBytes(plain);
        assertRoundTrip(plain, 9);
    }

    /** The links of such a block form many short cycles in place of one. */
    @ParameterizedTest
    @ValueSource(ints = {2, 3, 512, 1000, 20_000})
    void decodesABlockThatRepeatsItself(int period) throws IOException {
        Random random = new Random(period);
        byte[] plain = new byte[60_000 / period * period];
        for (int i = 0; i < plain.length; i++) {
            plain[i] = i < period ? (byte) (random.nextInt(128) * 2 + i % 2) : plain[i - period];
        }
        assertRoundTrip(plain, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 4, 5, 8, 9, 255, 256, 259, 260, 3_000_000})
    void decodesARunOfAnyLength(int length) throws IOException {
        for (byte value : new byte[] {0, 4, -5}) {
            byte[] run = new byte[length];
            Arrays.fill(run, value);
            assertRoundTrip(run, 1);
            assertRoundTrip(Streams.join(new byte[] {1}, run, new byte[] {2}), 1);
        }
    }

    private static void assertRoundTrip(byte[] plain, int level) throws IOException {
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        try (OutputStream out = new BZip2CompressorOutputStream(stream, level)) {
            out.write(plain);
        }
        assertThat(Streams.decode(Codec.BZIP2, stream.toByteArray())).isEqualTo(plain);
    }
}
