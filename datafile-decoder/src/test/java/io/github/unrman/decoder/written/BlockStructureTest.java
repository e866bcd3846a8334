package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.scan.BlockStructure;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.storage.Litter;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage that the checksum misses. */
class BlockStructureTest extends WrittenTest {
    private static final int SECTOR = 512;

    private static Object[] shortRow(long i) {
        return new Object[] {i, i % 2 == 0 ? "same" : "n" + i, i % 3};
    }

    @ParameterizedTest
    @ValueSource(strings = {"heap", "cluster", "row dependencies", "compressed", "index-organized"})
    void noZeroedSectorChangesARowUnnoticed(String kind) {
        Database db = database(kind.length());
        Table table = db.table("APP.T", COLUMNS);
        switch (kind) {
            case "cluster" -> table.inCluster(db.cluster("APP.C", "K NUMBER(10,2)"), "AMOUNT");
            case "row dependencies" -> table.with(Trait.ROW_DEPENDENCIES);
            case "compressed" -> table.with(Trait.BASIC_COMPRESSION);
            case "index-organized" -> table.indexOrganized("ID");
            default -> table.migrated(i -> i % 40 == 0);
        }
        table.rows(900, BlockStructureTest::shortRow);
        MemoryBlocks blocks = write(db);
        WrittenBlock victim = written.segment(table).blockOf(1);
        int file = victim.file().number();
        byte[] sound = blocks.raw(file, victim.number()).copy().data();
        List<String> truth = lines(900, BlockStructureTest::shortRow, i -> true);
        int refused = 0;
        for (int sector = 1; sector < sound.length / SECTOR - 1; sector++) {
            int at = sector * SECTOR;
            blocks.edit(file, victim.number(), block -> block.put(0, sound).put(at, new byte[SECTOR]));
            if (catchThrowable(() -> BlockStructure.check(blocks.raw(file, victim.number()))) == null) {
                assertSameLines(Rows.ofTable(blocks, "T").lines(), truth);
            } else {
                assertThat(Rows.refusal(blocks, "T").kind()).isEqualTo(Refusal.Kind.INPUT);
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(8);
    }

    @Test
    void aRowThatLosesAColumnLeavesBytesUnaccountedFor() {
        assertNoticed((block, piece) -> block.put(piece + 2, (byte) 1), "unaccounted");
    }

    @Test
    void aRowThatGrowsRunsIntoTheNext() {
        assertNoticed((block, piece) -> block.put(piece + 2, (byte) 4), "runs into the next");
    }

    @Test
    void aLostLockIsMissedByItsEntry() {
        assertNoticed((block, piece) -> block.put(piece + 1, (byte) 0), "more locked rows");
    }

    private void assertNoticed(ObjIntConsumer<ByteBuffer> damage, String defect) {
        Database db = database(0);
        Table table = db.table("APP.T", COLUMNS)
                .litter(Litter.NONE)
                .rows(300, i -> new Object[] {i, "twelve bytes", 1})
                .locked(i -> i == 200);
        MemoryBlocks blocks = write(db);
        WrittenBlock victim = written.segment(table).blockOf(200);
        Block block = blocks.raw(victim.file().number(), victim.number());
        assertThat(TransactionHeader.showsAllCommitted(block)).isFalse();
        BlockStructure.check(block);
        int piece =
                DataHeader.read(block).pieceOffsets()[0][written.segment(table).slotOf(200)];

        blocks.edit(victim.file().number(), victim.number(), bytes -> damage.accept(bytes, piece));

        assertThatThrownBy(() -> BlockStructure.check(blocks.raw(victim.file().number(), victim.number())))
                .isInstanceOf(MalformedBlock.class)
                .hasMessageContaining(defect);
        assertThat(Rows.refusal(blocks, "T")).hasMessageContaining(defect);
    }
}
