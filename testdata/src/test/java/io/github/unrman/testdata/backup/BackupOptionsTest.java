package io.github.unrman.testdata.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.AnyFiles;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupOptionsTest {
    private static final Layout PLAIN = RawBlock.asStated(Layout.uncompressed(5))
            .with(Axis.FILES_PER_SET, 64)
            .with(Axis.PIECES_PER_SET, 1)
            .with(Axis.INTERLEAVED_FILES, 1)
            .with(Axis.BLOCK_ZERO, false)
            .with(Axis.DIRECTORY_BLOCKS, 1)
            .with(Axis.TRAILING_BLOCKS, 0)
            .with(Axis.SMALLFILE_TAG, FileTag.UNCHANGED);

    private final Path books = AnyFiles.ofRows();
    private final Path images = AnyFiles.ofImages();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"FIRST, true, false, false", "LAST, false, false, true", "EVERY, true, true, true"})
    void sectionsShareOutTheBlocks(SectionHeader where, boolean first, boolean second, boolean third)
            throws IOException {
        Layout layout = PLAIN.with(Axis.SECTIONS, 3).with(Axis.SECTION_HEADER, where);
        List<Path> pieces = Backup.of(layout).datafiles(books).writeTo(folder).paths();
        List<Boolean> closed = new ArrayList<>();
        for (Path piece : pieces) {
            List<RawBlock> blocks = RawBlock.in(piece);
            closed.add(blocks.get(blocks.size() - 1).type() == 0x0B);
        }
        List<RawBlock> expected = RawBlock.expectedOf(books);

        assertThat(closed).containsExactly(first, second, third);
        assertThat(RawBlock.storedIn(pieces))
                .filteredOn(block -> block.type() != 0x0B)
                .isEqualTo(expected.subList(0, expected.size() - 1));
    }

    @Test
    void sectionsDivideTheFileAndNotWhatIsStored() throws IOException {
        Layout layout = PLAIN.with(Axis.SECTIONS, 2).with(Axis.SECTION_HEADER, SectionHeader.FIRST);
        List<Path> pieces = Backup.of(layout)
                .datafiles(books)
                .skipping(books, 100, (int) (Files.size(books) / RawBlock.SIZE))
                .writeTo(folder)
                .paths();

        assertThat(pieces).hasSize(2);
        assertThat(RawBlock.storedIn(pieces.subList(1, 2))).isEmpty();
    }

    @Test
    void aLevel1HoldsTheChangedBlocksAndNamesItsParentsCheckpoint() throws IOException {
        Corpus.assumePresent();
        int since = 1_900_000;
        WrittenBackup parent = new WrittenBackup(List.of(), Map.of(9, (long) since));
        WrittenBackup backup =
                Backup.of(PLAIN).datafiles(books, images).level1Since(parent).writeTo(folder);
        List<RawBlock> expected = new ArrayList<>(RawBlock.expectedOf(books));
        assertThat(expected.removeIf(block -> block.scn() < since && block.type() != 0x0B))
                .isTrue();
        assertThat(expected).hasSizeGreaterThan(1);
        expected.addAll(RawBlock.expectedOf(images));
        RawBlock directory = RawBlock.in(backup.paths().get(0)).get(1);

        assertThat(RawBlock.storedIn(backup.paths())).isEqualTo(expected);
        assertThat(directory.offsetsOf(since)).hasSize(1);
        assertThat(backup.checkpoints()).isEqualTo(Map.of(9, 2_033_505L, 10, 2_793_873L));
    }

    @Test
    void copiesHaveTheSameBytes() throws IOException {
        WrittenBackup backup = Backup.of(PLAIN).datafiles(books).copies(2).writeTo(folder);

        assertThat(backup.pieces()).map(Piece::copy).containsExactly(1, 2);
        assertThat(backup.paths().get(0)).hasSameBinaryContentAs(backup.paths().get(1));
    }

    @Test
    void anImageCopyDiffersOnlyInItsHeadersTag() throws IOException {
        WrittenBackup backup = Backup.of(PLAIN).datafiles(books).tag("BASE").writeImageCopiesTo(folder);
        List<RawBlock> copy = new ArrayList<>(RawBlock.in(backup.paths().get(0)));
        List<RawBlock> original = new ArrayList<>(RawBlock.in(books));
        RawBlock header = copy.remove(1);

        assertThat(header.isValid()).isTrue();
        assertThat(header.bytes().slice(64, 5)).isEqualTo(StandardCharsets.US_ASCII.encode("BASE\0"));
        assertThat(header.bytes().slice(96, 8000))
                .isEqualTo(original.remove(1).bytes().slice(96, 8000));
        assertThat(copy).isEqualTo(original);
    }

    @Test
    void freeSpaceCanBeLeftOut() throws IOException {
        byte[] bytes = Files.readAllBytes(books);
        bytes[3 * RawBlock.SIZE + 56] &= ~0x02;
        Path freed = Files.write(folder.resolve("freed.dbf"), bytes);
        WrittenBackup backup = Backup.of(PLAIN)
                .datafiles(freed)
                .allocatedBlocksOnly()
                .skipping(freed, 32, 34)
                .writeTo(folder);

        assertThat(RawBlock.storedIn(backup.paths()))
                .map(RawBlock::number)
                .contains(2, 3, 8, 24, 34)
                .doesNotContain(16, 17, 18, 32, 33);
    }

    @Test
    void controlFilesComeInASetAndOnTheirOwn() throws IOException {
        List<Path> pieces = Backup.of(PLAIN)
                .datafiles(books)
                .includingControlFile()
                .withAutobackup()
                .writeTo(folder)
                .paths();

        assertThat(pieces).hasSize(3);
        assertThat(RawBlock.in(pieces.get(0))).map(RawBlock::type).contains(0x0B, 0x15);
        assertThat(blocks(pieces.get(1), 16_384))
                .allMatch(block -> block.isValid() && block.bytes().get(1) == (byte) 0xC2)
                .map(RawBlock::type)
                .containsOnly(0x13, 0x14, 0x15);
        assertThat(Files.readString(pieces.get(2), StandardCharsets.ISO_8859_1)).contains("*.db_block_size");
    }

    @Test
    void anArchivedLogIsStoredWhole() throws IOException {
        Path log = AnyFiles.archivedLog();
        WrittenBackup backup = Backup.of(PLAIN.with(Axis.LOG_HEADER_LAST, false))
                .archivedLogs(List.of(log))
                .time(LocalDateTime.of(2026, 1, 2, 3, 4))
                .writeTo(folder);
        List<RawBlock> piece = blocks(backup.paths().get(0), 512);
        List<RawBlock> original = blocks(log, 512);

        assertThat(piece.get(0).isValid()).isTrue();
        assertThat(piece.get(0).bytes().getInt(28))
                .isEqualTo(original.get(1).bytes().getInt(24));
        assertThat(piece.subList(2, piece.size())).isEqualTo(original.subList(1, original.size()));
    }

    private static List<RawBlock> blocks(Path file, int size) throws IOException {
        return RawBlock.split(Files.readAllBytes(file), size, ByteOrder.LITTLE_ENDIAN);
    }
}
