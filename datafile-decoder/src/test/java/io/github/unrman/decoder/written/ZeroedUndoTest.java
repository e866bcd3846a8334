package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.LivedIn;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Zeroed sectors that cancel in the checksum, in undo headers and undo blocks. */
class ZeroedUndoTest extends WrittenTest {
    private static final int SECTOR = 512;

    @Test
    void aTransactionTableDoesNotChangeAnOutcome() {
        Database db = database(0).open();
        db.root().livedIn(0);
        db.table("APP.ORDERS", COLUMNS).rows(50, WrittenTest::row).locked(row -> row == 1, LivedIn.uncleaned(0));

        assertThat(refusalsIn(write(db), BlockType.UNDO_SEGMENT_HEADER)).isPositive();
    }

    @Test
    void undoDoesNotBringBackZeros() {
        int refused = 0;
        for (int seed :
                IntStream.range(0, Integer.getInteger("unrman.seeds", 2)).toArray()) {
            History history = new Scenario(seed)
                    .blockSizes(2048, 2048)
                    .only(Activity.DELETES, Activity.UPDATES)
                    .steps(30)
                    .run(folder.resolve("history" + seed));
            Copy copy = history.quietCopy(history.scnAt(0.9)).writeTo(folder.resolve("copy" + seed));
            refused += refusalsIn(MemoryBlocks.of(copy.paths()), BlockType.UNDO);
        }
        assertThat(refused).isPositive();
    }

    private static int refusalsIn(MemoryBlocks blocks, int type) {
        int refused = 0;
        for (Datafile file : blocks.datafiles()) {
            for (int number = 2; number <= file.header().blocks(); number++) {
                if (CacheHeader.type(blocks.raw(file.number(), number)) == type) {
                    refused += refusalsAt(blocks, file.number(), number);
                }
            }
        }
        return refused;
    }

    /** Zeroes each sector in turn. The first and the last hold the header and the tail, whose loss always shows. */
    private static int refusalsAt(MemoryBlocks blocks, int file, int number) {
        List<String> truth = Rows.ofTable(blocks, "ORDERS").lines();
        byte[] sound = blocks.raw(file, number).copy().data();
        int refused = 0;
        for (int sector = 1; sector < sound.length / SECTOR - 1; sector++) {
            int at = sector * SECTOR;
            blocks.edit(file, number, block -> block.put(at, new byte[SECTOR]));
            try {
                assertSameLines(Rows.ofTable(blocks, "ORDERS").lines(), truth);
            } catch (Refusal e) {
                assertThat(e.kind()).isIn(Refusal.Kind.UNSETTLED, Refusal.Kind.INPUT);
                refused++;
            }
            blocks.edit(file, number, block -> block.put(0, sound));
        }
        return refused;
    }
}
