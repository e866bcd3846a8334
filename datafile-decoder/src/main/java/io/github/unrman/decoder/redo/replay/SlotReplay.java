package io.github.unrman.decoder.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.undo.TransactionTable;
import io.github.unrman.decoder.redo.index.Transactions;
import java.nio.ByteBuffer;
import java.util.List;

/** Brings the transaction table in an undo segment's header up to an SCN. */
public final class SlotReplay {
    private SlotReplay() {}

    /**
     * Gives a copy of the header.
     *
     * @param latest the last event in each slot that has one
     */
    public static Block apply(Block stored, List<Transactions.Event> latest) {
        TransactionTable table = TransactionTable.read(stored);
        Block header = stored.copy();
        ByteBuffer bytes = header.buffer();
        for (Transactions.Event event : latest) {
            int slot = event.xid().slot();
            long wrap = table.slot(slot).wrap();
            if (event.wrap() > wrap || (event.wrap() == wrap && event.isEnd())) {
                int at = table.slotOffset(slot);
                bytes.putInt(at, (int) event.wrap());
                bytes.putInt(at + TransactionTable.SLOT_SCN, (int) event.scn());
                bytes.putShort(at + TransactionTable.SLOT_SCN + 4, (short) (event.scn() >>> 32));
                bytes.put(at + TransactionTable.SLOT_STATE, (byte)
                        (event.isEnd() ? TransactionTable.FINISHED : TransactionTable.ACTIVE));
            }
        }
        return header;
    }
}
