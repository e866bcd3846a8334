package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Refusal;
import io.github.unrman.rman.index.Seeking;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.WrittenDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Chunks with no magic, behind prefixes of zeros that pass for padding, in sections that no file header closes. */
class LongPrefixTest {
    private static final int SLOT = 2048;
    private static final int ROWS = 1600;

    @TempDir
    static Path datafiles;

    private static List<Path> monday = List.of();
    private static List<Path> tuesday = List.of();

    @TempDir
    Path folder;

    @BeforeAll
    static void writeTwoDays() throws IOException {
        Database database = new Database("LONG").checkpoint(Days.MONDAY_SCN, Days.MONDAY);
        Tablespace space = database.tablespace("SPACE").blockSize(SLOT);
        Table table = database.table("APP.T", "ID NUMBER(10), TEXT VARCHAR2(900)")
                .in(space)
                .rows(ROWS, row -> new Object[] {row, text(row)});
        WrittenDatabase first = database.write(datafiles.resolve("monday"));
        database.checkpoint(Days.MONDAY_SCN + Days.SCNS_PER_DAY, Days.MONDAY.plusDays(1));
        for (int row = 0; row < ROWS; row += 2) {
            table.update(row, row, text(row + ROWS));
        }
        monday = first.paths(space);
        tuesday = database.writeAfter(first, datafiles.resolve("tuesday")).paths(space);
    }

    /** The first chunks fit into their carriers, and so decode under a wrong length of the carriers' headers too. */
    @ParameterizedTest
    @CsvSource({"LZO, 5600", "LZO, 6416", "LZO, 7500", "RAW_DEFLATE, 6416", "RAW_DEFLATE, 13000"})
    void everyBlockIsRead(Codec codec, int prefix) throws IOException {
        WrittenBackup base =
                Backup.of(layout(codec, prefix)).datafiles(monday).level0().writeTo(folder);

        for (Seeking seeking : List.of(Seeking.NEVER, Seeking.ALWAYS)) {
            Served.assertAll(open(base.paths(), seeking), monday);
        }
    }

    @ParameterizedTest
    @CsvSource({"LZO, 1024", "LZO, 0", "RAW_DEFLATE, 1024", "RAW_DEFLATE, 0"})
    void aLevel1sBrokenLastChunkNeverComesFromTheParent(Codec codec, int carrierHeader) throws IOException {
        assertLossIsReported(layout(codec, 6416).with(Axis.CARRIER_HEADER, carrierHeader), bytes -> {
            int end = bytes.length;
            while (bytes[end - 1] == 0) {
                end--;
            }
            for (int at = end - 40; at < end; at++) {
                bytes[at] = (byte) at;
            }
            return bytes;
        });
    }

    /** The piece has no block 0 to give its length, and ends with the slot that has the last chunk's length. */
    @Test
    void norDoesOneThatIsCutOffBehindItsPrefix() throws IOException {
        Layout layout = layout(Codec.ZLIB, 1900).with(Axis.CARRIER_HEADER, 0).with(Axis.BLOCK_ZERO, false);
        assertLossIsReported(layout, bytes -> {
            for (int at = bytes.length - 2; ; at--) {
                int cut = at / SLOT * SLOT;
                boolean startsChunk = bytes[at] == 0x78 && Arrays.equals(bytes, at - 8, at, new byte[8], 0, 8);
                if (startsChunk && at - cut < 100) {
                    return Arrays.copyOf(bytes, cut);
                }
            }
        });
    }

    /** A copy from a tape or a device can be longer than the piece. */
    @ParameterizedTest
    @CsvSource({"LZO, 6416", "ZLIB, 8"})
    void whatFollowsTheLengthInBlockZeroIsNoPartOfTheStream(Codec codec, int prefix) throws IOException {
        Layout layout = layout(codec, prefix).with(Axis.BLOCK_ZERO, true).with(Axis.TRAILING_BLOCKS, 0);
        List<Path> paths =
                Backup.of(layout).datafiles(monday).level0().writeTo(folder).paths();
        byte[] noise = new byte[3 * SLOT];
        new SplittableRandom(1).nextBytes(noise);
        for (Path piece : paths) {
            Files.write(piece, noise, StandardOpenOption.APPEND);
        }

        for (Seeking seeking : List.of(Seeking.NEVER, Seeking.ALWAYS)) {
            Served.assertAll(open(paths, seeking), monday);
        }
    }

    private void assertLossIsReported(Layout any, UnaryOperator<byte[]> fault) throws IOException {
        Layout layout = any.with(Axis.TRAILING_BLOCKS, 0);
        WrittenBackup base = Backup.of(layout).datafiles(monday).level0().writeTo(folder);
        List<Path> top = Backup.of(layout)
                .datafiles(tuesday)
                .level1Since(base)
                .writeTo(folder)
                .paths();
        List<Path> paths = Served.join(base.paths(), top);
        Served.assertAll(open(paths, Seeking.NEVER), tuesday);
        Files.write(top.get(1), fault.apply(Files.readAllBytes(top.get(1))));

        for (Seeking seeking : List.of(Seeking.NEVER, Seeking.ALWAYS)) {
            assertThatThrownBy(() -> open(paths, seeking))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("its compressed data is damaged");
        }
    }

    private static Layout layout(Codec codec, int prefix) {
        return Layout.any(5020)
                .with(Axis.CODEC, codec)
                .with(Axis.CHUNK_BYTES, 4 * SLOT)
                .with(Axis.CHUNK_PREFIX, prefix);
    }

    private static DatabaseImage open(List<Path> paths, Seeking seeking) {
        return new Backups(FileSource.all(paths), 1, IndexStore.NONE, read -> {}, seeking).open(Selection.NEWEST);
    }

    private static String text(long row) {
        byte[] noise = new byte[60];
        new SplittableRandom(row).nextBytes(noise);
        return HexFormat.of().formatHex(noise).repeat(4);
    }
}
