package io.github.unrman.redo.index;

import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.SlotChange;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.redo.log.RecordReader;
import io.github.unrman.redo.sort.RunBuffer;

/** Files those changes of one log to undo blocks that a {@link IndexScope} asks for. */
final class UndoIndexer implements RecordReader.Visitor {
    private final RunBuffer entries;
    private final IndexScope scope;

    /** By a hash of its slot, a transaction that began too late for its undo to be needed. */
    private final long[] young = new long[1 << 14];

    UndoIndexer(RunBuffer entries, IndexScope scope) {
        this.entries = entries;
        this.scope = scope;
    }

    @Override
    public void record(RedoRecord record, long position) {
        while (record.next()) {
            if (!record.isOnUndo() || !LogIndexer.changesBlock(record)) {
                continue;
            }
            if (record.isOnUndoHeader()) {
                noteAge(record);
            } else if (!isNeedless(record)) {
                BlockChanges.file(record, position, entries);
            }
        }
    }

    private void noteAge(RedoRecord change) {
        if (SlotChange.beginsOrEnds(change)) {
            int slot = SlotChange.slotOf(change);
            boolean isYoung = change.operation() == Operation.BEGIN && change.scn() > scope.undoUntil();
            young[placeOf(change, slot)] = isYoung ? LogIndexer.slotKey(change, slot) : 0;
        }
    }

    private boolean isNeedless(RedoRecord change) {
        if (change.operation() != Operation.ADD_UNDO || change.isEncrypted()) {
            return false;
        }
        int slot = UndoAddition.slotOf(change);
        return young[placeOf(change, slot)] == LogIndexer.slotKey(change, slot)
                && !(scope.splitUndo() ? UndoAddition.isContinued(change) : UndoAddition.isOfIndex(change));
    }

    private int placeOf(RedoRecord change, int slot) {
        return (change.container() * 4099 + change.undoSegment() * 101 + slot) & (young.length - 1);
    }
}
