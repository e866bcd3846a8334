package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.ChangedChecksum;
import io.github.unrman.testdata.backup.HeaderPlace;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.SpfileBlocks;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Traits that real pieces are as likely to have as any other, and none of which can change a row. */
class EverydayPiecesTest {
    private static final Layout PLAIN = Layout.uncompressed(7)
            .with(Axis.FILES_PER_SET, 64)
            .with(Axis.PIECES_PER_SET, 1)
            .with(Axis.HEADER_PLACE, HeaderPlace.LAST)
            .with(Axis.EMPTY_BITMAPS, true);

    private final Days days = Days.get();

    @TempDir
    Path folder;

    private void assertRead(Layout layout) throws IOException {
        Path own = Files.createTempDirectory(folder, "backup");
        DatabaseImage image =
                Served.open(days.backup(0, layout).withAutobackup().writeTo(own).paths());
        Served.assertAll(image, days.monday());
        assertThat(image.gaps()).isEmpty();
    }

    @Test
    void anSpfilePieceHoldsAnything() throws IOException {
        Database database = new Database("WIDE");
        database.table("APP.T", "ID NUMBER")
                .in(database.tablespace("LARGE").blockSize(16_384))
                .row(1);
        List<Path> files = database.write(folder.resolve("db")).paths();
        for (SpfileBlocks form : SpfileBlocks.values()) {
            Backup backup = Backup.of(PLAIN.with(Axis.SPFILE_BLOCKS, form))
                    .datafiles(files)
                    .withAutobackup();
            DatabaseImage image =
                    Served.open(backup.writeTo(folder.resolve(form.name())).paths());
            Served.assertAll(image, files);
            assertThat(image.gaps()).as(form.name()).isEmpty();
        }
    }

    @Test
    void emptyBitmapBlocksAreNotStored() throws IOException {
        assertRead(PLAIN.with(Axis.EMPTY_BITMAPS, false));
    }

    @Test
    void fileHeadersComeFirstOrHaveOtherNumbers() throws IOException {
        assertRead(PLAIN.with(Axis.HEADER_PLACE, HeaderPlace.FIRST).with(Axis.PIECES_PER_SET, 3));
        assertRead(PLAIN.with(Axis.HEADER_NUMBER, 0).with(Axis.CHECKSUM, ChangedChecksum.ORIGINAL));
        assertRead(
                PLAIN.with(Axis.HEADER_NUMBER, Axis.AFTER_LAST_BLOCK).with(Axis.CHECKSUM, ChangedChecksum.RECOMPUTED));
    }

    @Test
    void aLevel1WhoseHeadersComeFirstCannotBeShownWhole() throws IOException {
        Layout layout = PLAIN.with(Axis.HEADER_PLACE, HeaderPlace.FIRST).with(Axis.PIECES_PER_SET, 2);
        WrittenBackup base = days.backup(0, layout).level0().writeTo(folder);
        List<Path> top =
                days.backup(1, layout).level1Since(base).writeTo(folder).paths();
        assertThatThrownBy(() -> Served.open(Served.join(base.paths(), top)))
                .hasMessageContaining("nothing marks the end");
    }

    @Test
    void thePieceHeaderHasNoTail() throws IOException {
        assertRead(PLAIN.with(Axis.ENVELOPE_TAILS, false).with(Axis.BLOCK_ZERO, false));
    }

    @Test
    void validBlocksOfAnyTypeFollowTheLastFile() throws IOException {
        Seeds.each(
                4,
                folder,
                (seed, own) -> assertRead(Layout.uncompressed(seed)
                        .with(Axis.TRAILING_BLOCKS, 1 + (int) seed % 5)
                        .with(Axis.TRAILING_VALID, true)
                        .with(Axis.TRAILING_ANY_TYPE, true)));
    }

    @Test
    void aStreamStartsAfterAnyNumberOfPlainBlocks() throws IOException {
        Database database = new Database("LATE");
        database.table("APP.T", "TEXT VARCHAR2(4000)").rows(1500, i -> new Object[] {(i + "abc").repeat(500)});
        List<Path> files = database.write(folder.resolve("db")).paths();
        Layout layout = PLAIN.with(Axis.CODEC, Codec.ZSTD).with(Axis.PLAIN_BLOCKS, 400);
        for (int carrier : new int[] {0, 24}) {
            Backup backup = Backup.of(layout.with(Axis.CARRIER_HEADER, carrier).with(Axis.CARRIER_TYPE, 6))
                    .datafiles(files);
            Served.assertAll(
                    Served.open(backup.writeTo(folder.resolve("" + carrier)).paths()), files);
        }
    }

    @Test
    void prefixesAndCarrierHeadersHaveAnyLength() throws IOException {
        Layout chunked = PLAIN.with(Axis.CHUNK_BYTES, 65_536);
        assertRead(chunked.with(Axis.CODEC, Codec.KGC)
                .with(Axis.CARRIER_HEADER, 24)
                .with(Axis.CHUNK_PREFIX, 33));
        assertRead(chunked.with(Axis.CODEC, Codec.LZO)
                .with(Axis.CARRIER_HEADER, 900)
                .with(Axis.CHUNK_PREFIX, 300));
        assertRead(chunked.with(Axis.CODEC, Codec.ZLIB)
                .with(Axis.CARRIER_HEADER, 0)
                .with(Axis.CHUNK_PREFIX, 9000));
    }

    @Test
    void aFileIsReadThoughAnotherLacksItsLastPiece() throws IOException {
        Layout layout = PLAIN.with(Axis.INTERLEAVED_FILES, 1).with(Axis.PIECES_PER_SET, 12);
        List<Path> files = days.monday().subList(0, 3);
        List<Path> pieces = Backup.of(layout).datafiles(files).writeTo(folder).paths();
        DatabaseImage image = Served.open(pieces.subList(0, 11));
        assertThat(Served.scan(image, files).absent).isNotEmpty().noneMatch(block -> block.startsWith("1:"));
        assertThat(image.gaps()).singleElement().asString().contains("stops at block");
    }

    @Test
    void aLevel1WithoutItsParentStopsOnlyItsOwnFile() throws IOException {
        List<Path> others = days.tuesday().subList(0, 2);
        WrittenBackup lost = days.backup(0, PLAIN).level0().writeTo(folder.resolve("lost"));
        DatabaseImage image = Served.open(Served.join(
                Backup.of(PLAIN).datafiles(others).writeTo(folder).paths(),
                Backup.of(PLAIN)
                        .datafiles(days.tuesday().get(3))
                        .level1Since(lost)
                        .writeTo(folder)
                        .paths()));
        assertThat(image.read(image.datafiles().get(1), 2)).isNotNull();
        assertThatThrownBy(() -> image.read(image.datafiles().get(2), 2)).hasMessageContaining("needs its parent");
    }
}
