package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.ChangedChecksum;
import io.github.unrman.testdata.backup.HeaderPlace;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.Names;
import io.github.unrman.testdata.backup.codec.Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Salvage gives every block that is intact, and only true ones. */
class SalvageTest {
    private static final Selection SALVAGE = new Selection(null, null, null, null, true);
    private static final int START = 256 << 10;

    private final Days days = Days.get();

    @TempDir
    Path folder;

    private static void overwrite(Path path, int from, int length) throws IOException {
        byte[] bytes = Files.readAllBytes(path);
        Random noise = new Random(from);
        for (int at = from; at < Math.min(bytes.length, from + length); at++) {
            bytes[at] = (byte) noise.nextInt();
        }
        Files.write(path, bytes);
    }

    private static Layout onePiece(Layout layout) {
        return layout.with(Axis.EMPTY_BITMAPS, true)
                .with(Axis.FILES_PER_SET, 64)
                .with(Axis.PIECES_PER_SET, 1)
                .with(Axis.SECTIONS, 1);
    }

    @Test
    void aPieceWhoseStartIsOverwritten() throws IOException {
        Seeds.each(3, folder, (seed, own) -> {
            List<Path> paths = days.backup(0, onePiece(Layout.uncompressed(seed)))
                    .writeTo(own)
                    .paths();
            overwrite(paths.get(0), 0, START);
            assertThatThrownBy(() -> Served.open(paths))
                    .hasMessageContaining(paths.get(0).toString());
            DatabaseImage image = Served.open(paths, SALVAGE);
            Served served = Served.scan(image, days.monday());
            assertThat(served.absent.size() + served.damaged.size()).isPositive();
            assertThat(served.given()).isGreaterThanOrEqualTo(intact() - START / 8192);
            assertThat(image.losses()).anyMatch(loss -> loss.contains("start is destroyed"));
        });
    }

    @Test
    void aMiddlePieceWhoseStartIsOverwrittenRejoinsItsSet() throws IOException {
        Seeds.each(2, folder, (seed, own) -> {
            Layout layout = onePiece(Layout.uncompressed(seed))
                    .with(Axis.PIECES_PER_SET, 3)
                    .with(Axis.NAMES, Seeds.pick(seed, Names.values()));
            List<Path> paths = days.backup(0, layout).writeTo(own).paths();
            overwrite(paths.get(1), 0, 16_384);
            DatabaseImage image = Served.open(paths, SALVAGE);
            Served served = Served.scan(image, days.monday());
            assertThat(served.given()).as("with losses %s", image.losses()).isEqualTo(intact());
        });
    }

    @Test
    void renamedPiecesAreJoinedByContent() throws IOException {
        Seeds.each(2, folder, (seed, own) -> {
            Layout layout = onePiece(Layout.uncompressed(seed))
                    .with(Axis.PIECES_PER_SET, 4)
                    .with(Axis.NAMES, Names.RANDOM)
                    .with(Axis.HEADER_PLACE, HeaderPlace.LAST);
            List<Path> files = days.tuesday().subList(3, 4);
            List<Path> paths = Backup.of(layout).datafiles(files).writeTo(own).paths();
            for (Path piece : paths) {
                overwrite(piece, 0, 16_384);
            }
            Served served = Served.scan(Served.open(paths, SALVAGE), files);
            assertThat(served.orphans).isEmpty();
            assertThat(served.absent).isEmpty();
        });
    }

    @Test
    void aSetWithoutItsLastPieceGivesFilesNamedByBlock2() throws IOException {
        Layout layout = onePiece(Layout.uncompressed(1))
                .with(Axis.PIECES_PER_SET, 2)
                .with(Axis.INTERLEAVED_FILES, 2)
                .with(Axis.RUN_BLOCKS, 4);
        List<Path> files = LayoutsTest.realFiles();
        Path first = Backup.of(layout).datafiles(files).writeTo(folder).paths().get(0);
        Files.write(first, Arrays.copyOf(Files.readAllBytes(first), 40 * 8192));
        DatabaseImage image = Served.open(List.of(first), SALVAGE);
        assertThat(image.datafiles())
                .extracting(file -> file.header().relativeNumber())
                .containsExactlyInAnyOrder(9, 10);
        assertThat(Served.scan(image, files).orphans).hasSizeGreaterThan(33);
    }

    @Test
    void aDatafileWhoseStartIsOverwritten() throws IOException {
        List<Path> file = LayoutsTest.realFiles().subList(0, 1);
        Path copy = Files.write(folder.resolve("copy"), Files.readAllBytes(file.get(0)));
        overwrite(copy, 0, 8 * 8192);
        DatabaseImage image = Served.open(List.of(copy), SALVAGE);
        assertThat(image.datafiles())
                .singleElement()
                .matches(each -> each.header().relativeNumber() == 9 && !each.whole());
        byte[] bytes = Files.readAllBytes(file.get(0));
        long formatted = IntStream.range(8, bytes.length / 8192)
                .filter(block -> bytes[block * 8192] != 0)
                .count();
        assertThat(Served.scan(image, file).orphans).hasSize((int) formatted).hasSizeGreaterThan(100);
    }

    @Test
    void compressedDataIsPickedUpAfterDamage() throws IOException {
        Seeds.each(6, folder, (seed, own) -> {
            Codec codec = List.of(Codec.KGC, Codec.LZO, Codec.ZLIB, Codec.RAW_DEFLATE, Codec.BZIP2, Codec.ZSTD)
                    .get((int) seed % 6);
            Layout layout = onePiece(Layout.any(seed))
                    .with(Axis.CODEC, codec)
                    .with(Axis.CHUNK_BYTES, 65_536)
                    .with(Axis.PLAIN_BLOCKS, 0)
                    .with(Axis.TRAILING_BLOCKS, 0)
                    .with(Axis.CHECKSUM, ChangedChecksum.RECOMPUTED);
            List<Path> file = LayoutsTest.realFiles().subList(1, 2);
            Path piece = Backup.of(layout).datafiles(file).writeTo(own).paths().get(0);
            overwrite(piece, (int) Files.size(piece) / 2, 3000);
            // It may fall into a long prefix, and then all 103 blocks are intact.
            Served striped = Served.scan(Served.open(List.of(piece), SALVAGE), file);
            assertThat(striped.sound).as("after a stripe").hasSizeBetween(70, 103);

            overwrite(piece, 0, 60_000);
            Served headless = Served.scan(Served.open(List.of(piece), SALVAGE), file);
            assertThat(headless.given()).as("without its start").isBetween(35, 101);
        });
    }

    private int intact() {
        return Served.scan(Served.open(days.monday()), days.monday()).sound.size();
    }
}
