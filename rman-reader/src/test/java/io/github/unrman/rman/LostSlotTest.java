package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A level 1 of small chunks loses one of its first slots, and every slot that is left is sound. */
class LostSlotTest {
    private static final int SLOT = 2048;
    private static final int ROWS = 130;
    private static final List<Codec> CODECS = List.of(Codec.ZLIB, Codec.ZSTD, Codec.LZO);

    @Test
    void itsBlocksNeverComeFromTheParent(@TempDir Path folder) throws IOException {
        Database database = new Database("LOST").withoutUndo().checkpoint(Days.MONDAY_SCN, Days.MONDAY);
        Tablespace space = database.tablespace("SPACE").blockSize(SLOT);
        Table table = database.table("APP.T", "NOISE RAW(1500)").in(space).rows(ROWS, row -> new Object[] {value(row)});
        WrittenDatabase monday = database.write(folder.resolve("monday"));
        for (int row = 0; row < ROWS; row++) {
            table.update(row, (Object) value(row + ROWS));
        }
        List<Path> tuesday =
                database.writeAfter(monday, folder.resolve("tuesday")).paths(space);
        List<String> wrong = new ArrayList<>();
        // In 29 the misplaced carrier looks like the directory, and in 81 like a lane.
        Seeds.each(7, List.of(29, 81), folder, (seed, own) -> {
            Layout layout = layout(seed);
            WrittenBackup base =
                    Backup.of(layout).datafiles(monday.paths(space)).level0().writeTo(own);
            Path top = Backup.of(layout)
                    .datafiles(tuesday)
                    .level1Since(base)
                    .writeTo(own)
                    .paths()
                    .get(0);
            List<Path> paths = Served.join(base.paths(), List.of(top));
            Served.assertAll(Served.open(paths), tuesday);
            byte[] sound = Files.readAllBytes(top);
            for (int slot = 3; slot < 10; slot++) {
                for (boolean skipped : List.of(false, true)) {
                    Files.write(top, skipped ? without(sound, slot) : misdirected(sound, slot));
                    try {
                        Served.scan(Served.open(paths), tuesday);
                    } catch (Refusal refusal) {
                        assertThat(refusal.kind()).isEqualTo(Refusal.Kind.INPUT);
                    } catch (AssertionError e) {
                        wrong.add("seed " + seed + ", slot " + slot + (skipped ? " skipped" : " written over"));
                    }
                }
            }
        });
        assertThat(wrong).isEmpty();
    }

    private static Layout layout(long seed) {
        Layout layout = Layout.any(9200 + seed)
                .with(Axis.CODEC, CODECS.get((int) seed % CODECS.size()))
                .with(Axis.CHUNK_BYTES, seed % 2 == 0 ? 64 << 10 : 200 << 10)
                .with(Axis.PLAIN_BLOCKS, seed % 4 == 1 ? 6 : 0)
                .with(Axis.PIECES_PER_SET, 1)
                .with(Axis.SECTIONS, 1)
                .with(Axis.HEADER_PLACE, HeaderPlace.LAST);
        // With no block that has a length or a number, nothing shows that a plain block was skipped.
        boolean numbered = layout.get(Axis.CARRIER_HEADER) > 0
                || (layout.get(Axis.TRAILING_BLOCKS) > 0 && layout.get(Axis.TRAILING_VALID));
        return numbered ? layout : layout.with(Axis.BLOCK_ZERO, true);
    }

    private static byte[] misdirected(byte[] sound, int slot) {
        byte[] bytes = sound.clone();
        System.arraycopy(sound, (slot + 2) * SLOT, bytes, slot * SLOT, SLOT);
        return bytes;
    }

    private static byte[] without(byte[] sound, int slot) {
        byte[] bytes = Arrays.copyOf(sound, sound.length - SLOT);
        System.arraycopy(sound, (slot + 1) * SLOT, bytes, slot * SLOT, bytes.length - slot * SLOT);
        return bytes;
    }

    /** It compresses to a tenth. */
    private static byte[] value(long seed) {
        byte[] noise = new byte[150];
        new SplittableRandom(seed).nextBytes(noise);
        return Arrays.copyOf(noise, 1500);
    }
}
