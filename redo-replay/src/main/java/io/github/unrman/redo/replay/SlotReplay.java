package io.github.unrman.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.undo.TransactionTable;
import io.github.unrman.redo.index.Transactions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Brings the transaction table in an undo segment's header up to an SCN. */
public final class SlotReplay {
    private static final int PREPARED = 2;

    private SlotReplay() {}

    /**
     * Gives a copy of the header.
     *
     * @param latest the last event in each slot that has one
     * @param inDoubt the slots whose transactions may have ended unseen
     */
    public static Block apply(Block stored, List<Transactions.Event> latest, List<Integer> inDoubt) {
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
        for (int number : inDoubt) {
            TransactionTable.Slot slot = changed.getOrDefault(number, table.slot(number));
            if (slot.state() == TransactionTable.ACTIVE) {
                changed.put(number, new TransactionTable.Slot(slot.wrap(), slot.scn(), PREPARED));
            }
        }
        return table.with(changed);
    }
}
