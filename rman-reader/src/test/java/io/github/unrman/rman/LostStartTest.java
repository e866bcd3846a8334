package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A misdirected write breaks a level 1's first chunk, and leaves every carrier sound. */
class LostStartTest {
    private static final int SLOT = 2048;
    private static final int ROWS = 130;

    @Test
    void theBlocksOfThatChunkNeverComeFromTheParent(@TempDir Path folder) throws IOException {
        Database database = new Database("LOST").checkpoint(Days.MONDAY_SCN, Days.MONDAY);
        Tablespace space = database.tablespace("SPACE").blockSize(SLOT);
        Table table =
                database.table("APP.T", "NOISE RAW(1500)").in(space).rows(ROWS, row -> new Object[] {noise(row)});
        WrittenDatabase monday = database.write(folder.resolve("monday"));
        database.checkpoint(Days.MONDAY_SCN + Days.SCNS_PER_DAY, Days.MONDAY.plusDays(1));
        for (int row = 0; row < ROWS; row++) {
            table.update(row, (Object) noise(row + ROWS));
        }
        List<Path> tuesday = database.writeAfter(monday, folder.resolve("tuesday")).paths(space);
        Layout layout = Layout.any(9106)
                .with(Axis.CODEC, Codec.KGC)
                .with(Axis.CODEC_BLOCK_SIZE, 8)
                .with(Axis.CHUNK_BYTES, 200 << 10)
                .with(Axis.CARRIER_HEADER, 464)
                .with(Axis.PLAIN_BLOCKS, 0)
                .with(Axis.CHECKSUM, ChangedChecksum.RECOMPUTED)
                .with(Axis.HEADER_PLACE, HeaderPlace.LAST);
        WrittenBackup base =
                Backup.of(layout).datafiles(monday.paths(space)).level0().writeTo(folder.resolve("0"));
        Path top = Backup.of(layout)
                .datafiles(tuesday)
                .level1Since(base)
                .writeTo(folder.resolve("1"))
                .paths()
                .get(0);
        byte[] bytes = Files.readAllBytes(top);
        System.arraycopy(bytes, 40 * SLOT, bytes, 12 * SLOT, 2 * SLOT);
        Files.write(top, bytes);
        for (Seeking seeking : List.of(Seeking.NEVER, Seeking.ALWAYS)) {
            Backups backups = new Backups(
                    FileSource.all(Served.join(base.paths(), List.of(top))), 1, IndexStore.NONE, read -> {}, seeking);
            Served served = Served.scan(backups.open(Selection.NEWEST), tuesday);
            assertThat(served.damaged).isNotEmpty();
            assertThat(served.sound).isNotEmpty();
            assertThat(served.absent).isEmpty();
        }
    }

    private static byte[] noise(long seed) {
        byte[] noise = new byte[1500];
        new SplittableRandom(seed).nextBytes(noise);
        return noise;
    }
}
