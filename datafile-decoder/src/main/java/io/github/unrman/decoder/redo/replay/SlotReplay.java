package io.github.unrman.decoder.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.undo.TransactionTable;
import io.github.unrman.decoder.redo.index.Transactions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
        Map<Integer, TransactionTable.Slot> changed = new HashMap<>();
        for (Transactions.Event event : latest) {
            int slot = event.xid().slot();
            long wrap = table.slot(slot).wrap();
            if (event.wrap() > wrap || (event.wrap() == wrap && event.isEnd())) {
                int state = event.isEnd() ? TransactionTable.FINISHED : TransactionTable.ACTIVE;
                changed.put(slot, new TransactionTable.Slot(event.wrap(), event.scn(), state));
            }
        }
        return table.with(changed);
    }
}
