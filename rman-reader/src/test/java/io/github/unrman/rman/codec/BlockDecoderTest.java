package io.github.unrman.rman.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BlockDecoderTest {
    private static final byte[] PLAIN = Streams.mixed(3, 450_000);

    private record Block(long bit, long endBit, byte[] plain) {}

    @ParameterizedTest
    @EnumSource(names = {"KGC", "BZIP2"})
    void blocksAreFoundAndDecodeAloneInAnyOrder(Codec codec) {
        byte[] stream = Streams.encoder(codec).encode(PLAIN, 1);
        List<Block> blocks = blocksOf(codec, stream);
        assertThat(blocks).hasSizeGreaterThan(2);
        assertThat(Streams.join(blocks.stream().map(Block::plain).toArray(byte[][]::new)))
                .isEqualTo(PLAIN);

        BlockDecoder decoder = codec.newBlockDecoder();
        assertThat(Streams.soundBlocks(decoder, stream))
                .isEqualTo(blocks.stream().map(Block::bit).toList());
        for (int i = blocks.size() - 1; i >= 0; i--) {
            assertDecodesAlone(decoder, stream, blocks.get(i));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"KGC", "BZIP2"})
    void resumesAfterDamage(Codec codec) {
        byte[] stream = Streams.encoder(codec).encode(PLAIN, 1);
        List<Block> blocks = blocksOf(codec, stream);
        long damaged = blocks.get(1).bit();
        System.arraycopy(new byte[512], 0, stream, (int) (damaged / 8) + 9000, 512);

        BlockDecoder decoder = codec.newBlockDecoder();
        assertThatExceptionOfType(MalformedStream.class)
                .isThrownBy(() -> decoder.decode(Streams.input(stream), damaged));
        assertThat(decoder.read(new byte[1], 0, 1)).isEqualTo(-1);
        assertThat(Streams.soundBlocks(decoder, stream))
                .hasSize(blocks.size() - 1)
                .doesNotContain(damaged);
        assertDecodesAlone(decoder, stream, blocks.get(2));
    }

    @ParameterizedTest
    @CsvSource({"KGC, 484452", "BZIP2, 314159265359"})
    void findsAMarkerAtEveryBitUpToTheLastByte(Codec codec, String marker) {
        BlockDecoder decoder = codec.newBlockDecoder();
        for (int shift = 0; shift < 8; shift++) {
            byte[] data = new BigInteger("7fff" + marker, 16).shiftLeft(shift).toByteArray();
            long bit = data.length * 8L - shift - marker.length() * 4L;
            assertThat(decoder.findBlock(data, 0, data.length)).isEqualTo(bit);
            assertThat(decoder.findBlock(data, bit, data.length)).isEqualTo(bit);
            assertThat(decoder.findBlock(data, bit + 1, data.length)).isEqualTo(-1);
            assertThat(decoder.findBlock(data, 0, data.length - 1)).isEqualTo(-1);
        }
    }

    private static void assertDecodesAlone(BlockDecoder decoder, byte[] stream, Block block) {
        Input input = new Input().open(stream, (int) (block.bit() / 8), (int) ((block.endBit() + 7) / 8));
        assertThat(decoder.decode(input, block.bit())).isEqualTo(block.endBit());
        assertThat(plainOf(decoder)).isEqualTo(block.plain());
    }

    private static List<Block> blocksOf(Codec codec, byte[] stream) {
        BlockDecoder decoder = codec.newBlockDecoder();
        Input input = Streams.input(stream);
        List<Block> blocks = new ArrayList<>();
        for (long bit = decoder.firstBlock(input); !decoder.endsStream(input, bit); ) {
            long endBit = decoder.decode(input, bit);
            blocks.add(new Block(bit, endBit, plainOf(decoder)));
            bit = endBit;
        }
        assertThat(input.position()).isEqualTo(stream.length);
        return blocks;
    }

    private static byte[] plainOf(BlockDecoder decoder) {
        byte[] plain = new byte[decoder.length()];
        assertThat(decoder.read(plain, 0, plain.length)).isEqualTo(plain.length);
        assertThat(decoder.read(plain, 0, 1)).isEqualTo(-1);
        return plain;
    }
}
