package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.undo.TransactionTable;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import java.time.LocalDateTime;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Locks that show no commit, and what proves one where no undo record does. */
class UndecidedLocksTest extends WrittenTest {
    private static final int ROLLBACK_HEADER = 128;

    @Test
    void aTransportedTablespaceThatIsWritableAgainKeepsTheLocksOfItsOldDatabase() {
        for (long plugIn : new long[] {90_000, 10}) {
            Database db = database(1).checkpoint(90_000, LocalDateTime.of(2026, 1, 1, 0, 0));
            db.table("APP.MOVED", COLUMNS)
                    .in(db.tablespace("PLUGGED").transportedAt(plugIn))
                    .rows(9, WrittenTest::row)
                    .locked(row -> row == 3);
            MemoryBlocks blocks = write(db);
            if (plugIn == 10) {
                assertThat(Rows.refusal(blocks, "MOVED")).hasMessageContaining("outcome is unknown");
            } else {
                assertSameLines(Rows.ofTable(blocks, "MOVED").lines(), lines(9));
            }
        }
    }

    @Test
    void aLaterCommitOfTheSameSlotProvesThatATransactionEnded() {
        Database db = database(0);
        Table table = db.table("APP.T", COLUMNS);
        table.rows(9, WrittenTest::row).locked(row -> row == 3, new Itl(0, 2, 5, 0x00400090, 1, 1, 0, 0));
        MemoryBlocks blocks = write(db);
        Datafile system = blocks.datafiles().get(0);
        long later = system.header().checkpoint().scn() + 500;
        TransactionTable slots = TransactionTable.read(blocks.raw(system.number(), ROLLBACK_HEADER));
        byte[] reused = slots.with(Map.of(2, new TransactionTable.Slot(9, later, TransactionTable.FINISHED)))
                .data();
        blocks.edit(system.number(), ROLLBACK_HEADER, bytes -> bytes.put(0, reused));
        assertThat(Rows.refusal(blocks, "T")).hasMessageContaining("was used again");

        var place = written.segment(table).blockOf(3);
        int file = place.file().number();
        int other =
                TransactionHeader.itl(blocks.raw(file, place.number()), 1).xid().wrap() == 5 ? 2 : 1;
        int at = TransactionHeader.ITL + ItlEntry.SIZE * (other - 1);
        blocks.edit(
                file,
                place.number(),
                bytes -> bytes.putShort(at, (short) 0)
                        .putShort(at + 2, (short) 2)
                        .putInt(at + 4, 6)
                        .putShort(at + 16, (short) ItlEntry.CLEANED_OUT)
                        .putShort(at + 18, (short) 0)
                        .putInt(at + 20, 100));
        assertSameLines(Rows.ofTable(blocks, "T").lines(), lines(9));
    }
}
