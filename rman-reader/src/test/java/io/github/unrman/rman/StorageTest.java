package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.ChangedChecksum;
import io.github.unrman.testdata.backup.FileTag;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.codec.Wrapper;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.WrittenDatabase;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Datafiles and pieces as sites store them, and as they come back from a restore. */
class StorageTest {
    private final Days days = Days.get();

    @TempDir
    Path folder;

    @Test
    void wrappedPiecesAreReadInPlace() throws IOException {
        List<Path> files = LayoutsTest.realFiles();
        for (Wrapper wrapper : Wrapper.values()) {
            List<Path> paths = new ArrayList<>();
            Path own = Files.createDirectory(folder.resolve(wrapper.name()));
            for (Path piece : Backup.of(Layout.any(wrapper.name().length()))
                    .datafiles(files.get(0))
                    .writeTo(own)
                    .paths()) {
                paths.add(wrapper.wrap(piece));
            }
            paths.add(wrapper.wrap(Files.copy(files.get(1), own.resolve("copy"))));
            Served.assertAll(Served.open(paths), files);

            Path last = paths.get(paths.size() - 1);
            Files.write(last, Arrays.copyOf(Files.readAllBytes(last), (int) Files.size(last) - 3));
            assertThatThrownBy(() -> Served.scan(Served.open(paths), files))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining(last.toString());
        }
    }

    @Test
    void aDatafileNeedsNoBlockZero() throws IOException {
        List<Path> file = LayoutsTest.realFiles().subList(0, 1);
        byte[] bytes = Files.readAllBytes(file.get(0));
        Path fromAsm = Files.write(folder.resolve("copy"), Arrays.copyOfRange(bytes, 8192, bytes.length));
        Served.assertAll(Served.open(List.of(fromAsm)), file);
    }

    @Test
    void aDamagedAndTruncatedDatafileStillOpens() throws IOException {
        List<Path> file = LayoutsTest.realFiles().subList(0, 1);
        byte[] bytes = Arrays.copyOf(Files.readAllBytes(file.get(0)), 200 * 8192 + 17);
        bytes[10 * 8192 + 999] ^= 1;
        System.arraycopy(bytes, 8 * 8192, bytes, 11 * 8192, 8192);
        Path broken = Files.write(folder.resolve("broken"), bytes);
        DatabaseImage image = Served.open(List.of(broken));
        Served served = Served.scan(image, file);
        assertThat(served.damaged).containsExactly("9:10", "9:11");
        assertThat(served.absent).contains("9:200").doesNotContain("9:8");
        assertThat(image.datafiles().get(0).whole()).isFalse();
        long cutOff = Files.size(file.get(0)) / 8192 - 200;
        assertThat(image.verify(count -> {}, null).damage())
                .extracting(Verification.Damaged::blocks)
                .containsExactly(new BlockRange(9, 10, 1), new BlockRange(9, 11, 1), new BlockRange(9, 200, cutOff));
        assertThatThrownBy(() -> image.restore(9, (position, data, offset, length) -> {}))
                .hasMessageContaining("block 10");

        Served.assertAll(Served.open(List.of(broken, file.get(0))), file);
    }

    @Test
    void restoreGivesOraclesOwnFilesBack() throws IOException {
        Seeds.each(3, folder, (seed, own) -> {
            List<Path> files = LayoutsTest.realFiles();
            DatabaseImage image = Served.open(Backup.of(Layout.any(seed).with(Axis.EMPTY_BITMAPS, true))
                    .datafiles(files)
                    .writeTo(own)
                    .paths());
            for (int i = 0; i < files.size(); i++) {
                byte[] original = Files.readAllBytes(files.get(i));
                byte[] restored = new byte[original.length];
                long window = i % 2 == 0 ? 1 << 20 : 1L << 40;
                AtomicLong written = new AtomicLong();
                image.restore(9 + i, new DatafileOutput() {
                    @Override
                    public void write(long position, byte[] data, int offset, int length) {
                        System.arraycopy(data, offset, restored, (int) position, length);
                        assertThat(written.getAndAdd(length) / window)
                                .isEqualTo(position / window)
                                .isEqualTo((position + length - 1) / window);
                    }

                    @Override
                    public long windowBytes() {
                        return window;
                    }
                });
                assertThat(written).hasValue(original.length);
                for (int at = 0; at < original.length; at += 8192) {
                    // Oracle gives a few never-used blocks their file's bits, which no backup keeps.
                    int from = at > 0 && original[at] == 0 && original[at + 7] != 0 ? at + CacheHeader.SIZE : at;
                    assertThat(Arrays.mismatch(restored, from, at + 8192, original, from, at + 8192))
                            .as("block " + at / 8192)
                            .isEqualTo(-1);
                }
            }
        });
    }

    @Test
    void aFlippedBitInAChangedAddressNeverPasses() throws IOException {
        for (ChangedChecksum checksum : List.of(ChangedChecksum.RECOMPUTED, ChangedChecksum.ORIGINAL)) {
            Layout layout = Layout.uncompressed(1)
                    .with(Axis.CHECKSUM, checksum)
                    .with(Axis.SMALLFILE_TAG, FileTag.PLACE_IN_ADDRESS)
                    .with(Axis.FILES_PER_SET, 2)
                    .with(Axis.INTERLEAVED_FILES, 2)
                    .with(Axis.RUN_BLOCKS, 1)
                    .with(Axis.PIECES_PER_SET, 1)
                    .with(Axis.TRAILING_BLOCKS, 0);
            List<Path> files = LayoutsTest.realFiles();
            Path piece = Backup.of(layout)
                    .datafiles(files)
                    .writeTo(Files.createDirectory(folder.resolve(checksum.name())))
                    .paths()
                    .get(0);
            byte[] bytes = Files.readAllBytes(piece);
            for (int bit = 2 * Byte.SIZE; bit < 8 * Byte.SIZE; bit++) {
                byte[] flipped = bytes.clone();
                flipped[20 * 8192 + bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
                Served served = Served.scan(Served.open(List.of(Files.write(piece, flipped))), files);
                assertThat(served.damaged).as(checksum + " bit " + bit).hasSize(1);
                assertThat(served.absent).isEmpty();
            }
        }
    }

    @Test
    void aBigfileRunsOnPastBlock2To22() throws IOException {
        Database database = new Database("BIG");
        Tablespace space = database.tablespace("HUGE").bigfile().blockSize(2048).startAt((1 << 22) - 64);
        Table table = database.table("APP.T", "ID NUMBER, TEXT VARCHAR2(200)")
                .in(space)
                .rows(3000, i -> new Object[] {i, "x".repeat(150)});
        WrittenDatabase written = database.write(folder.resolve("db"));
        for (FileTag tag : List.of(FileTag.UNCHANGED, FileTag.WORD_18)) {
            Layout layout =
                    Layout.uncompressed(2).with(Axis.BIGFILE_TAG, tag).with(Axis.CHECKSUM, ChangedChecksum.ORIGINAL);
            Path own = Files.createDirectory(folder.resolve(tag.name()));
            DatabaseImage backup = Served.open(Backup.of(layout)
                    .datafiles(written.paths(space))
                    .writeTo(own)
                    .paths());
            DatabaseImage original = Served.open(written.paths(space));
            Datafile file = original.datafiles().get(0);
            assertThat(written.segment(table).blocks()).hasSizeGreaterThan(200);
            for (long number = (1 << 22) - 20; number < (1 << 22) + 100; number++) {
                Block expected = original.read(file, number);
                Block actual = backup.read(file, number);
                assertThat(actual == null ? null : actual.data()).isEqualTo(expected == null ? null : expected.data());
            }
            assertThat(backup.read(file, 1 << 22)).isNotNull();
        }
    }

    @Test
    void splitsSurviveSerializationAndDoNotDependOnThreads() throws IOException, ClassNotFoundException {
        List<Path> paths = days.backup(0, Layout.any(4)).writeTo(folder).paths();
        List<BlockRange> wanted = List.of(new BlockRange(2, 1, 500), new BlockRange(4, 20, 500));
        DatabaseImage one = new Backups(FileSource.all(paths), 1).open(Selection.NEWEST);
        DatabaseImage many = new Backups(FileSource.all(paths), 5).open(Selection.NEWEST);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(one.splits(wanted, 100_000));
        }
        assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                .isEqualTo(many.splits(wanted, 100_000));
    }

    @Test
    void twoDamagedCopiesMakeOneWhole() throws IOException {
        List<Path> files = LayoutsTest.realFiles();
        Layout layout = Layout.uncompressed(1)
                .with(Axis.CHECKSUM, ChangedChecksum.ORIGINAL)
                .with(Axis.FILES_PER_SET, 2)
                .with(Axis.PIECES_PER_SET, 1);
        List<Path> copies =
                Backup.of(layout).datafiles(files).copies(2).writeTo(folder).paths();
        for (int copy = 0; copy < 2; copy++) {
            byte[] bytes = Files.readAllBytes(copies.get(copy));
            Arrays.fill(bytes, (20 + 40 * copy) * 8192, (30 + 40 * copy) * 8192, (byte) 0);
            Files.write(copies.get(copy), bytes);
            assertThat(Served.scan(Served.open(copies.subList(copy, copy + 1)), files).damaged)
                    .hasSizeGreaterThanOrEqualTo(10);
        }
        Served.assertAll(Served.open(copies), files);
    }

    @Test
    void otherFilesOfOracleArePassedOver() throws IOException {
        List<Path> files = LayoutsTest.realFiles().subList(0, 1);
        byte[] bytes = Files.readAllBytes(LayoutsTest.realFiles().get(1));
        bytes[8192] = 0x50;
        bytes[2 * 8192 - 3] = 0x50;
        List<Path> paths = Served.join(files, List.of(Files.write(folder.resolve("other"), bytes)));
        Served.assertAll(Served.open(paths), files);

        bytes[2 * 8192 - 3] = BlockType.FILE_HEADER;
        Files.write(folder.resolve("other"), bytes);
        assertThatThrownBy(() -> Served.open(paths)).hasMessageContaining("header is damaged");
    }
}
