package io.github.unrman.rman.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.testdata.AnyFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CodecContractTest {
    @ParameterizedTest
    @EnumSource
    void decodesDatafileBlocks(Codec codec) throws IOException {
        byte[] datafile = Files.readAllBytes(AnyFiles.ofRows());
        assertThat(Streams.decode(codec, Streams.encode(codec, datafile))).isEqualTo(datafile);
    }

    @ParameterizedTest
    @EnumSource
    void findsItsMagicIfItHasOne(Codec codec) {
        byte[] data = Streams.join(new byte[5], Streams.encode(codec, Streams.mixed(1, 500)));
        boolean hasMagic = codec != Codec.DEFLATE && codec != Codec.LZO;
        assertThat(Codec.byMagic(data, 5, data.length)).isEqualTo(hasMagic ? codec : null);
        assertThat(Codec.byMagic(data, 5, 4 + Codec.MAGIC_BYTES)).isNull();
        assertThat(Codec.byMagic(data, 0, data.length)).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void stopsExactlyAfterEachStreamHoweverTheInputArrives(Codec codec) {
        try (Decoder decoder = codec.newDecoder()) {
            for (int seed = 0; seed < Streams.SEEDS; seed++) {
                Random random = new Random(seed);
                byte[] first = Streams.mixed(seed, 2 + random.nextInt(1 << (1 + seed * 7 % 18)));
                byte[] second = Streams.mixed(~seed, 2 + random.nextInt(3000));
                byte[] stream = Streams.encode(codec, first);
                byte[] gap = Streams.mixed(seed, seed % 3 * 7);
                byte[] all = Streams.join(stream, gap, Streams.encode(codec, second));
                ByteArrayInputStream feed = new ByteArrayInputStream(all);
                int most = 1 << (seed * 5 % 16);
                long base = 1L << 40;
                Input input = new Input().open((into, at, n) -> feed.read(into, at, Math.min(n, most)), base);

                assertThat(Streams.drain(decoder, input, 1 + random.nextInt(9000)))
                        .isEqualTo(first);
                assertThat(input.position()).isEqualTo(base + stream.length);
                byte[] seen = new byte[gap.length];
                assertThat(input.peek(seen, 0, seen.length)).isEqualTo(gap.length);
                assertThat(seen).isEqualTo(gap);
                assertThat(input.skipTo(input.position() + gap.length)).isTrue();
                assertThat(Streams.drain(decoder, input, 1)).isEqualTo(second);
                assertThat(input.position()).isEqualTo(base + all.length);
                assertThat(decoder.readFully(new byte[1], 0, 1)).isZero();
                assertThat(input.skipTo(input.position() + 1)).isFalse();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void callsEveryShortenedStreamTruncated(Codec codec) {
        byte[] stream = Streams.encode(codec, Streams.mixed(2, 700));
        try (Decoder decoder = codec.newDecoder()) {
            Input input = Streams.input(stream);
            for (int length = stream.length - 1; length >= 0; length--) {
                input.open(stream, 0, length);
                assertThatExceptionOfType(MalformedStream.class)
                        .isThrownBy(() -> Streams.drain(decoder, input, 1000))
                        .matches(MalformedStream::truncated, "truncated at " + length);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void mutationsGiveOutputOrTheTypedFailureAndLeaveTheDecoderSound(Codec codec) {
        try (Decoder decoder = codec.newDecoder()) {
            int refused = 0;
            for (int seed = 0; seed < Streams.SEEDS; seed++) {
                Random random = new Random(seed);
                byte[] plain = Streams.mixed(seed, seed % 5 == 0 ? 40_000 : 1500);
                byte[] stream = Streams.encode(codec, plain);
                for (int i = 0; i < 100; i++) {
                    refused += Streams.decodes(decoder, mutate(stream, random)) ? 0 : 1;
                }
                assertThat(Streams.drain(decoder, Streams.input(stream), 4096)).isEqualTo(plain);
            }
            assertThat(refused).isPositive();
        }
    }

    @ParameterizedTest
    @EnumSource
    void refusesZerosEarly(Codec codec) {
        try (Decoder decoder = codec.newDecoder()) {
            decoder.start(new Input().open(CodecContractTest::endlessZeros, 0));
            assertThatExceptionOfType(MalformedStream.class).isThrownBy(() -> decoder.read(new byte[9], 0, 9));
        }
    }

    @ParameterizedTest
    @EnumSource
    void passesOnTheFeedsFailure(Codec codec) {
        RuntimeException failure = new IllegalStateException("read error");
        Input.Feed broken = (into, at, length) -> {
            throw failure;
        };
        try (Decoder decoder = codec.newDecoder()) {
            assertThatThrownBy(() -> Streams.drain(decoder, new Input().open(broken, 0), 9))
                    .isSameAs(failure);
        }
    }

    private static int endlessZeros(byte[] into, int at, int length) {
        Arrays.fill(into, at, at + length, (byte) 0);
        return length;
    }

    private static byte[] mutate(byte[] stream, Random random) {
        byte[] changed = stream.clone();
        for (int i = random.nextInt(3); i >= 0; i--) {
            // Headers and tables come first, so early bytes are hit more often.
            int at = random.nextInt(1 + random.nextInt(changed.length));
            changed[at] ^= (byte) (random.nextBoolean() ? 1 << random.nextInt(8) : random.nextInt());
        }
        return changed;
    }
}
