package io.github.unrman.testdata.backup;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import io.airlift.compress.lzo.LzoDecompressor;
import io.github.unrman.testdata.AnyFiles;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.backup.codec.Wrapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tukaani.xz.XZInputStream;

class CompressedSetTest {
    private final Path images = AnyFiles.ofImages();

    @TempDir
    Path folder;

    private static Layout onePiece(long seed, Codec codec) {
        return RawBlock.asStated(Layout.uncompressed(seed))
                .with(Axis.CODEC, codec)
                .with(Axis.PIECES_PER_SET, 1)
                .with(Axis.SMALLFILE_TAG, FileTag.UNCHANGED);
    }

    @Test
    void carriersAndChunksHoldTheBlocksAfterThePlainOnes() throws Exception {
        List<RawBlock> expected = RawBlock.expectedOf(images);
        for (int seed = 0; seed < 30; seed++) {
            Layout layout = onePiece(seed, Codec.ZLIB);
            List<RawBlock> body = StreamReader.body(layout, write(layout));
            int plain = Math.min(layout.get(Axis.PLAIN_BLOCKS), expected.size() * 3 / 4);
            byte[] payload = StreamReader.payload(layout, body.subList(plain, body.size()));
            byte[] decoded = layout.get(Axis.CHUNK_BYTES) == 0
                    ? StreamReader.decoding(Codec.ZLIB, payload).readAllBytes()
                    : StreamReader.inflateChunks(layout, payload, (expected.size() - plain) * RawBlock.SIZE);

            assertThat(body.subList(0, plain)).as("%s", layout).isEqualTo(expected.subList(0, plain));
            assertThat(blocks(decoded)).as("%s", layout).isEqualTo(expected.subList(plain, expected.size()));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"RAW_DEFLATE", "BZIP2", "ZSTD"})
    void aLibraryReadsTheStream(Codec codec) throws IOException {
        byte[] plain = Files.readAllBytes(images);
        assertThat(StreamReader.decoding(codec, codec.encode(plain, 1)).readAllBytes())
                .isEqualTo(plain);
    }

    @Test
    void lzoAlwaysComesInChunksWithLengths() throws IOException {
        Layout layout = onePiece(1, Codec.LZO)
                .with(Axis.PLAIN_BLOCKS, 0)
                .with(Axis.CHUNK_BYTES, 0)
                .with(Axis.CHUNK_PREFIX, 0)
                .with(Axis.BIG_ENDIAN_LENGTHS, true);
        byte[] payload = StreamReader.payload(layout, StreamReader.body(layout, write(layout)));
        byte[] plain = new byte[256 * 1024];
        new LzoDecompressor().decompress(payload, 4, ByteBuffer.wrap(payload).getInt(), plain, 0, plain.length);

        assertThat(blocks(plain)).isEqualTo(RawBlock.expectedOf(images).subList(0, 32));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
    void anOddPieceHasAClearHeaderAndNoAlignedDatafileBlock(Oddity oddity) throws IOException {
        Layout layout = onePiece(2, Codec.NONE).with(Axis.BLOCK_ZERO, false).with(Axis.ODDITY, oddity);
        List<RawBlock> blocks = RawBlock.in(write(layout));

        assertThat(blocks.get(0).type()).isEqualTo(0x13);
        assertThat(blocks).hasSizeGreaterThan(20).doesNotContainAnyElementsOf(RawBlock.expectedOf(images));
    }

    @ParameterizedTest
    @EnumSource(names = {"ZLIB", "RAW_DEFLATE", "BZIP2", "ZSTD"})
    void bombsStartTrueAndThenRepeatOneBlock(Codec codec) throws IOException {
        Layout layout = onePiece(3, codec).with(Axis.CHUNK_BYTES, 0).with(Axis.CODEC_BLOCK_SIZE, 1);
        List<RawBlock> expected = RawBlock.expectedOf(images);
        for (Bomb bomb : Bomb.values()) {
            Path piece = bomb.write(layout, images, 100_000, folder.resolve(bomb.name()));
            InputStream in =
                    StreamReader.decoding(codec, StreamReader.payload(layout, StreamReader.body(layout, piece)));
            List<RawBlock> blocks = blocks(in.readNBytes(6 << 20));
            RawBlock filler = blocks.get(2);

            assertThat(blocks).hasSize(768).startsWith(expected.get(0), expected.get(1));
            assertThat(blocks.subList(2, 768)).allMatch(filler::equals);
            assertThat(filler.isValid()).isTrue();
            assertThat(filler.type() == 0).isEqualTo(bomb == Bomb.ZEROS);
            assertThat(filler.equals(expected.get(2))).isEqualTo(bomb == Bomb.REPEATED_BLOCK);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWrapperReplacesThePiece(Wrapper wrapper) throws IOException {
        Path piece = write(onePiece(4, Codec.NONE));
        byte[] original = Files.readAllBytes(piece);
        try (InputStream file = Files.newInputStream(wrapper.wrap(piece))) {
            InputStream in = switch (wrapper) {
                case GZIP -> new GZIPInputStream(file);
                case ZSTD -> new ZstdInputStream(file);
                case XZ -> new XZInputStream(file);
                case LZ4 -> new FramedLZ4CompressorInputStream(file);
            };
            assertThat(in.readAllBytes()).isEqualTo(original);
        }
        assertThat(piece).doesNotExist();
    }

    private Path write(Layout layout) throws IOException {
        return Backup.of(layout).datafiles(images).writeTo(folder).paths().get(0);
    }

    private static List<RawBlock> blocks(byte[] plain) {
        return RawBlock.split(plain, RawBlock.SIZE, ByteOrder.LITTLE_ENDIAN);
    }
}
