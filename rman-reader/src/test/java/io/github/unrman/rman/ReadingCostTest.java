package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.Split;
import io.github.unrman.model.Source;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.ChangedChecksum;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is read, counted in bytes. */
class ReadingCostTest {
    private static final Layout ONE_PIECE = Layout.uncompressed(5)
            .with(Axis.FILES_PER_SET, 64)
            .with(Axis.PIECES_PER_SET, 1)
            .with(Axis.TRAILING_BLOCKS, 0)
            .with(Axis.INTERLEAVED_FILES, 8)
            .with(Axis.RUN_BLOCKS, 8);

    private final Days days = Days.get();

    @TempDir
    Path folder;

    private static long indexed(List<Path> paths, IndexStore store, List<Path> expected) {
        AtomicLong bytes = new AtomicLong();
        Served.assertAll(
                new Backups(FileSource.all(paths), 2, store, bytes::addAndGet).open(Selection.NEWEST), expected);
        return bytes.get();
    }

    private static long size(List<Path> paths) {
        return paths.stream().mapToLong(path -> path.toFile().length()).sum();
    }

    @Test
    void olderBackupsAreNotIndexed() throws IOException {
        Seeds.each(3, folder, (seed, own) -> {
            Layout layout = Layout.uncompressed(seed);
            List<Path> old = Served.join(
                    days.backup(0, layout).writeTo(own).paths(),
                    days.backup(1, layout).writeTo(own).paths());
            List<Path> newest = days.backup(2, layout).writeTo(own).paths();
            assertThat(indexed(Served.join(old, newest), IndexStore.NONE, days.wednesday()))
                    .isEqualTo(size(newest));
        });
    }

    @Test
    void aStoredIndexIsUsedAndADamagedOneCostsOnlyTime() throws IOException {
        List<Path> paths = days.backup(0, Layout.any(2).with(Axis.CODEC, Codec.ZSTD))
                .writeTo(folder)
                .paths();
        Path cache = folder.resolve("cache/unrman");
        assertThat(indexed(paths, new FolderIndexStore(cache), days.monday())).isEqualTo(size(paths));
        // A piece with a stray block is not kept, and a tiny one may look like that.
        assertThat(indexed(paths, new FolderIndexStore(cache), days.monday())).isLessThan(size(paths) / 10);
        assertThat(Files.getPosixFilePermissions(cache)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        try (Stream<Path> entries = Files.list(cache)) {
            for (Path entry : entries.toList()) {
                byte[] bytes = Files.readAllBytes(entry);
                assertThat(Files.getPosixFilePermissions(entry))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
                assertThat(new String(bytes, StandardCharsets.ISO_8859_1)).doesNotContain("row 7919");
                bytes[bytes.length / 2] ^= 1;
                Files.write(entry, bytes);
            }
        }
        assertThat(indexed(paths, new FolderIndexStore(cache), days.monday())).isEqualTo(size(paths));
        assertThat(indexed(paths, new FolderIndexStore(paths.get(0).resolve("not a folder")), days.monday()))
                .isEqualTo(size(paths));
    }

    @Test
    void anIndexIsNotUsedForOtherContentAndDamageIsNotKept() throws IOException {
        IndexStore store = new FolderIndexStore(folder.resolve("cache"));
        Layout layout = ONE_PIECE.with(Axis.CHECKSUM, ChangedChecksum.RECOMPUTED);
        List<Path> piece = List.of(folder.resolve("piece"));
        for (List<Path> day : List.of(days.monday(), days.tuesday())) {
            List<Path> file = day.subList(0, 1);
            byte[] sound = Files.readAllBytes(
                    Backup.of(layout).datafiles(file).writeTo(folder).paths().get(0));
            byte[] damaged = sound.clone();
            damaged[12 * 8192 + 500] ^= 1;
            Files.write(piece.get(0), damaged);
            assertThat(Served.scan(
                                    new Backups(FileSource.all(piece), 1, store, bytes -> {}).open(Selection.NEWEST),
                                    file)
                            .damaged)
                    .isNotEmpty();
            Files.write(piece.get(0), sound);
            assertThat(indexed(piece, store, file)).isEqualTo(sound.length);
            assertThat(indexed(piece, store, file)).isZero();
        }
    }

    @Test
    void aLargeForeignFileIsOnlySampled() throws IOException {
        try (RandomAccessFile sparse =
                new RandomAccessFile(folder.resolve("video").toFile(), "rw")) {
            sparse.setLength(4L << 30);
        }
        List<Source> foreign = FileSource.all(List.of(folder.resolve("video")));
        List<Source> sources = new ArrayList<>(foreign);
        sources.addAll(FileSource.all(days.monday()));
        new Backups(sources, 2)
                .open(new Selection(null, null, null, null, true))
                .verify(bytes -> {}, null);
        assertThat(FileSource.bytesRead(foreign)).isLessThan(32 << 20);
    }

    @Test
    void aScanReadsLittleMoreThanItsOwnBlocks() throws IOException {
        List<Source> sources =
                FileSource.all(days.backup(0, ONE_PIECE).writeTo(folder).paths());
        DatabaseImage image = new Backups(sources, 2).open(Selection.NEWEST);
        FileSource.bytesRead(sources);
        List<Split> splits = image.splits(List.of(new BlockRange(4, 1, 1000)), 16 << 20);
        Served served = Served.visitor(days.monday());
        splits.forEach(split -> image.scan(split, served));
        assertThat(FileSource.bytesRead(sources))
                .isEqualTo(served.sound.size() * 8192L)
                .isEqualTo(splits.get(0).bytes());
    }

    /** A huge stray file shrinks the share of memory that the piece's index gets, as a huge backup would. */
    @Test
    void largeWindowsGiveTheSameBlocks() throws IOException {
        Seeds.each(3, folder, (seed, own) -> {
            Layout layout = Layout.uncompressed(seed)
                    .with(Axis.INTERLEAVED_FILES, 8)
                    .with(Axis.RUN_BLOCKS, 1)
                    .with(Axis.FILES_PER_SET, 64)
                    .with(Axis.PIECES_PER_SET, 1);
            WrittenBackup base = days.backup(0, layout).level0().writeTo(own);
            List<Path> paths = Served.join(
                    base.paths(),
                    days.backup(1, layout).level1Since(base).writeTo(own).paths());
            try (RandomAccessFile sparse =
                    new RandomAccessFile(own.resolve("huge").toFile(), "rw")) {
                sparse.setLength(1L << 40);
            }
            Served.assertAll(Served.open(Served.join(paths, List.of(own.resolve("huge")))), days.tuesday());
        });
    }

    @Test
    void aStreamThatRunsForwardIsReadOncePerScan() throws IOException {
        Database database = new Database("LONG");
        database.table("APP.T", "ID NUMBER, TEXT VARCHAR2(4000)").rows(20_000, i ->
                new Object[] {i, (i + "abc").repeat(450)});
        List<Path> files = database.write(folder.resolve("db")).paths();
        Layout layout = ONE_PIECE
                .with(Axis.CODEC, Codec.ZSTD)
                .with(Axis.CHUNK_BYTES, 0)
                .with(Axis.CARRIER_HEADER, 0)
                .with(Axis.PLAIN_BLOCKS, 0);
        List<Path> paths = Backup.of(layout).datafiles(files).writeTo(folder).paths();
        List<Source> sources = FileSource.all(paths);
        DatabaseImage image = new Backups(sources, 4).open(Selection.NEWEST);
        FileSource.bytesRead(sources);
        assertThat(image.verify(bytes -> {}, null).soundBlocks()).isGreaterThan(8000);
        assertThat(FileSource.bytesRead(sources)).isLessThan(size(paths) * 3 / 2);
    }
}
