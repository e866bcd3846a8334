package io.github.unrman.testdata.backup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The corpus has no bigfile and no big-endian file, so these are bare ones: a header, a bitmap and one data block. */
class BigfileTest {
    private static final BlockFormat FORMAT = new BlockFormat(2048, ByteOrder.BIG_ENDIAN);
    private static final int BLOCKS_PER_BIT = 1024;
    private static final int FAR = (1 << 22) + 5;
    private static final Layout LAYOUT = RawBlock.asStated(Layout.uncompressed(6))
            .with(Axis.FILES_PER_SET, 64)
            .with(Axis.PIECES_PER_SET, 1)
            .with(Axis.BLOCK_ZERO, false)
            .with(Axis.CHECKSUM, ChangedChecksum.RECOMPUTED);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"WORD_18, 18", "WORD_2, 2", "PLACE_IN_ADDRESS, 4"})
    void tagsTellBigfilesApart(FileTag tag, int offset) throws IOException {
        List<RawBlock> blocks =
                blocks(write(tag, bigfile(7, 100), bigfile(8, 100)).get(0));
        int shift = offset == 4 ? 6 : 0;

        assertThat(blocks.get(0).bytes().getInt(48)).isEqualTo(2048);
        assertThat(blocks).allMatch(RawBlock::isValid);
        assertThat(blocks)
                .filteredOn(block -> block.type() == 0x06)
                .map(block -> block.bytes().getShort(offset) >> shift)
                .containsExactly(1, 2);
    }

    @Test
    void bigfilesWithoutTagsGetASetEach() throws IOException {
        assertThat(write(FileTag.UNCHANGED, bigfile(7, 100), bigfile(8, 100))).hasSize(2);
    }

    @Test
    void aFilePastBlock2To22KeepsItsAddressesAndIsReadThroughItsBitmap() throws IOException {
        Path far = bigfile(7, FAR);
        try (FileChannel file = FileChannel.open(far, StandardOpenOption.WRITE)) {
            put(file, FORMAT.newBlock(0x06, FAR / 2));
        }
        List<Path> pieces = write(FileTag.PLACE_IN_ADDRESS, far, bigfile(8, 100));

        assertThat(pieces).hasSize(2);
        assertThat(blocks(pieces.get(0)))
                .filteredOn(RawBlock::isOfDatafile)
                .map(block -> block.bytes().getInt(4))
                .containsExactly(2, 3, FAR, 1);
    }

    private List<Path> write(FileTag tag, Path... files) throws IOException {
        return Backup.of(LAYOUT.with(Axis.BIGFILE_TAG, tag))
                .datafiles(files)
                .writeTo(folder)
                .paths();
    }

    private Path bigfile(int number, int dataBlock) throws IOException {
        Path path = folder.resolve(number + ".dbf");
        int bit = (dataBlock - 8) / BLOCKS_PER_BIT;
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            file.write(FORMAT.blockZero(dataBlock));
            put(file, FORMAT.newBlock(0x0B, 1).putShort(52, (short) number).putInt(368, 1024));
            put(file, FORMAT.newBlock(0x1D, 2).putInt(24, BLOCKS_PER_BIT));
            put(file, FORMAT.newBlock(0x1E, 3).putInt(24, 8).put(56 + bit / 8, (byte) (1 << (bit % 8))));
            put(file, FORMAT.newBlock(0x06, dataBlock));
        }
        return path;
    }

    private static void put(FileChannel file, ByteBuffer block) throws IOException {
        file.write(BlockFormat.sealed(block), (long) block.getInt(4) * FORMAT.size());
    }

    private static List<RawBlock> blocks(Path piece) throws IOException {
        return RawBlock.split(Files.readAllBytes(piece), FORMAT.size(), FORMAT.order());
    }
}
