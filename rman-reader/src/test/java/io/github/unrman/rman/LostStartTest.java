package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.rman.index.Seeking;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.ChangedChecksum;
import io.github.unrman.testdata.backup.HeaderPlace;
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
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A level 1 loses blocks before the first chunk that decodes, and every slot is still sound. */
class LostStartTest {
    private static final int SLOT = 2048;
    private static final int ROWS = 130;
    private static final Layout LAYOUT = Layout.any(9106)
            .with(Axis.CODEC, Codec.KGC)
            .with(Axis.CODEC_BLOCK_SIZE, 8)
            .with(Axis.CHUNK_BYTES, 200 << 10)
            .with(Axis.CARRIER_HEADER, 464)
            .with(Axis.CHECKSUM, ChangedChecksum.RECOMPUTED)
            .with(Axis.HEADER_PLACE, HeaderPlace.LAST);

    @TempDir
    Path folder;

    private List<Path> tuesday = List.of();

    @Test
    void theBlocksOfABrokenFirstChunkNeverComeFromTheParent() throws IOException {
        List<Source> sources = damaged(0, bytes -> {
            System.arraycopy(bytes, 40 * SLOT, bytes, 12 * SLOT, 2 * SLOT);
            return bytes;
        });
        assertLossIsReported(sources);
    }

    @Test
    void plainBlocksThatACopySkippedAreMissed() throws IOException {
        List<Source> sources = damaged(45, bytes -> {
            System.arraycopy(bytes, 28 * SLOT, bytes, 20 * SLOT, bytes.length - 28 * SLOT);
            return Arrays.copyOf(bytes, bytes.length - 8 * SLOT);
        });
        for (Seeking seeking : List.of(Seeking.NEVER, Seeking.ALWAYS)) {
            assertThatThrownBy(() -> Served.scan(open(sources, seeking), tuesday))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("shorter than its block 0 says");
        }
    }

    @Test
    void zeroedPlainBlocksBeforeAStreamNeverComeFromTheParent() throws IOException {
        List<Source> sources = damaged(45, bytes -> {
            int firstCarrier = 1 + (LAYOUT.get(Axis.BLOCK_ZERO) ? 1 : 0) + LAYOUT.get(Axis.DIRECTORY_BLOCKS) + 45;
            Arrays.fill(bytes, (firstCarrier - 3) * SLOT, firstCarrier * SLOT, (byte) 0);
            return bytes;
        });
        assertLossIsReported(sources);
    }

    private void assertLossIsReported(List<Source> sources) {
        for (Seeking seeking : List.of(Seeking.NEVER, Seeking.ALWAYS)) {
            Served served = Served.scan(open(sources, seeking), tuesday);
            assertThat(served.damaged).isNotEmpty();
            assertThat(served.sound).isNotEmpty();
            assertThat(served.absent).isEmpty();
        }
    }

    private static DatabaseImage open(List<Source> sources, Seeking seeking) {
        return new Backups(sources, 1, IndexStore.NONE, read -> {}, seeking).open(Selection.NEWEST);
    }

    private List<Source> damaged(int plainBlocks, UnaryOperator<byte[]> fault) throws IOException {
        Database database = new Database("LOST").checkpoint(Days.MONDAY_SCN, Days.MONDAY);
        Tablespace space = database.tablespace("SPACE").blockSize(SLOT);
        Table table = database.table("APP.T", "NOISE RAW(1500)").in(space).rows(ROWS, row -> new Object[] {noise(row)});
        WrittenDatabase monday = database.write(folder.resolve("monday"));
        database.checkpoint(Days.MONDAY_SCN + Days.SCNS_PER_DAY, Days.MONDAY.plusDays(1));
        for (int row = 0; row < ROWS; row++) {
            table.update(row, (Object) noise(row + ROWS));
        }
        tuesday = database.writeAfter(monday, folder.resolve("tuesday")).paths(space);
        Layout layout = LAYOUT.with(Axis.PLAIN_BLOCKS, plainBlocks);
        WrittenBackup base =
                Backup.of(layout).datafiles(monday.paths(space)).level0().writeTo(folder.resolve("0"));
        Path top = Backup.of(layout)
                .datafiles(tuesday)
                .level1Since(base)
                .writeTo(folder.resolve("1"))
                .paths()
                .get(0);
        Files.write(top, fault.apply(Files.readAllBytes(top)));
        return FileSource.all(Served.join(base.paths(), List.of(top)));
    }

    private static byte[] noise(long seed) {
        byte[] noise = new byte[1500];
        new SplittableRandom(seed).nextBytes(noise);
        return noise;
    }
}
