package io.github.unrman.testdata.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.AnyFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UncompressedSetTest {
    private static final Layout ONE_PIECE = RawBlock.asStated(Layout.uncompressed(1))
            .with(Axis.FILES_PER_SET, 64)
            .with(Axis.PIECES_PER_SET, 1)
            .with(Axis.BLOCK_ZERO, true)
            .with(Axis.NAMES, Names.PERCENT_U)
            .with(Axis.SMALLFILE_TAG, FileTag.PLACE_IN_ADDRESS);

    private final Path books = AnyFiles.ofRows();
    private final Path images = AnyFiles.ofImages();

    @TempDir
    Path folder;

    @Test
    void everyLayoutStoresEachUsedBlockOnceWithTheHeaderLast() throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            Layout layout = RawBlock.asStated(Layout.uncompressed(seed));
            WrittenBackup backup = Backup.of(layout)
                    .datafiles(books, images)
                    .includingControlFile()
                    .writeTo(folder.resolve("seed" + seed));
            Map<Integer, List<RawBlock>> open = new HashMap<>();
            List<List<?>> closed = new ArrayList<>();
            for (RawBlock block : RawBlock.storedIn(backup.paths())) {
                open.computeIfAbsent(block.topBits(), lane -> new ArrayList<>()).add(block);
                if (block.type() == 0x0B) {
                    closed.add(contents(open.remove(block.topBits())));
                }
            }
            assertThat(open).as("%s", layout).isEmpty();
            assertThat(closed)
                    .as("%s", layout)
                    .containsExactlyInAnyOrder(
                            contents(RawBlock.expectedOf(books)), contents(RawBlock.expectedOf(images)));
        }
    }

    @Test
    void theEnvelopeHasTheKnownFields() throws IOException {
        Layout layout = ONE_PIECE.with(Axis.DIRECTORY_BLOCKS, 2);
        Path piece = Backup.of(layout)
                .datafiles(books)
                .tag("NIGHTLY")
                .time(LocalDateTime.of(1988, 1, 1, 0, 17, 37))
                .writeTo(folder)
                .paths()
                .get(0);
        List<RawBlock> blocks = RawBlock.in(piece);
        RawBlock header = blocks.get(1);

        assertThat(piece.getFileName().toString()).matches("[0-9a-v]{2}000111_1_1");
        assertThat(blocks.get(0).bytes().getInt(24)).isEqualTo(blocks.size() - 1);
        assertThat(blocks.get(0).sumsToZero()).isTrue();
        assertThat(blocks.subList(1, 5)).map(RawBlock::type).containsExactly(0x13, 0x14, 0x14, 0x1D);
        assertThat(blocks.subList(1, 4)).allMatch(RawBlock::isValid);
        assertThat(header.bytes().slice(24, 16))
                .isEqualTo(RawBlock.in(books).get(1).bytes().slice(24, 16));
        assertThat(header.bytes().getInt(48)).isEqualTo(8192);
        assertThat(header.bytes().getShort(54)).isEqualTo((short) 5);
        assertThat(header.bytes().slice(64, 8)).isEqualTo(StandardCharsets.US_ASCII.encode("NIGHTLY\0"));
    }

    @Test
    void unknownFieldsMoveWithTheSeed() throws IOException {
        Set<List<Integer>> stampOffsets = new HashSet<>();
        Set<List<Integer>> checkpointOffsets = new HashSet<>();
        for (int seed = 0; seed < 8; seed++) {
            WrittenBackup backup = Backup.of(Layout.uncompressed(seed).with(Axis.BLOCK_ZERO, false))
                    .datafiles(images)
                    .time(LocalDateTime.of(1988, 1, 2, 0, 0))
                    .writeTo(folder);
            List<RawBlock> blocks = RawBlock.in(backup.paths().get(0));
            stampOffsets.add(blocks.get(0).offsetsOf(86_400));
            checkpointOffsets.add(
                    blocks.get(1).offsetsOf(backup.checkpoints().get(10).intValue()));
        }
        assertThat(stampOffsets).hasSizeGreaterThan(5).allMatch(offsets -> offsets.size() == 1);
        assertThat(checkpointOffsets).hasSizeGreaterThan(5).allMatch(offsets -> offsets.size() == 1);
    }

    @Test
    void filesTakeTurnsInRuns() throws IOException {
        Layout layout = ONE_PIECE.with(Axis.INTERLEAVED_FILES, 2).with(Axis.RUN_BLOCKS, 3);
        assertThat(stored(Backup.of(layout).datafiles(books, images)))
                .map(RawBlock::topBits)
                .startsWith(1, 1, 1, 2, 2, 2, 1, 1, 1, 2);
    }

    @ParameterizedTest
    @EnumSource
    void aChangedBlockGetsTheLayoutsChecksum(ChangedChecksum checksum) throws IOException {
        RawBlock original = RawBlock.in(books).get(2);
        RawBlock stored = stored(
                        Backup.of(ONE_PIECE.with(Axis.CHECKSUM, checksum)).datafiles(books))
                .get(0);

        assertThat(stored.sumsToZero()).isEqualTo(checksum == ChangedChecksum.RECOMPUTED);
        assertThat(stored.bytes().getShort(16) == original.bytes().getShort(16))
                .isEqualTo(checksum == ChangedChecksum.ORIGINAL);
        assertThat((stored.bytes().get(15) & 4) == 0).isEqualTo(checksum == ChangedChecksum.ABSENT);
    }

    @Test
    void containersNeverShareASet() throws IOException {
        Layout layout = ONE_PIECE.with(Axis.PIECES_PER_SET, 70);
        List<Piece> pieces = Backup.of(layout)
                .datafiles(books)
                .datafiles(images)
                .writeTo(folder)
                .pieces();
        assertThat(pieces).hasSize(140).allMatch(piece -> piece.datafiles().equals(List.of(8 + piece.set())));
    }

    private List<RawBlock> stored(Backup backup) throws IOException {
        return RawBlock.storedIn(backup.writeTo(folder).paths());
    }

    private static List<?> contents(List<RawBlock> blocks) {
        return blocks.stream()
                .map(block -> List.of(block.number(), block.body()))
                .toList();
    }
}
