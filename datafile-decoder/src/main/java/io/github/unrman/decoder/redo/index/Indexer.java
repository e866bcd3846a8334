package io.github.unrman.decoder.redo.index;

import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.redo.Operation;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.SlotChange;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.decoder.redo.log.OpenLogs;
import io.github.unrman.decoder.redo.log.RecordReader;
import io.github.unrman.decoder.redo.sort.RunBuffer;

/** Files the changes of one log under their {@link Keys}. Of most changes to data it only notes roughly where they are. */
final class Indexer implements RecordReader.Visitor {
    /** Leaves room in an order for a sequence and flags. ITL entries hold no larger SCN either. */
    private static final long MAX_SCN = (1L << 47) - 1;

    private final RunBuffer entries;
    private final ContainerMap containers;
    /** By class, so that an undo segment's header is filed once and not for each transaction. */
    private final long[] undoHeaders = new long[1024];

    /** By a hash of its slot, a transaction that began too late for its undo to be needed. */
    private final long[] young = new long[1 << 14];

    private final OpenLogs logs;
    private final Scope scope;
    private long time;

    Indexer(RunBuffer entries, ContainerMap containers, OpenLogs logs, Scope scope) {
        this.logs = logs;
        this.scope = scope;
        this.entries = entries;
        this.containers = containers;
    }

    @Override
    public void record(RedoRecord record, long position) {
        MalformedBlock.require(record.scn() <= MAX_SCN, "its SCN is too large", record.scn());
        if (record.startsBatch() && record.batchTime() != time) {
            time = record.batchTime();
            entries.add(Keys.TIME, record.scn(), time);
        }
        while (record.next()) {
            if (changesBlock(record)) {
                fileChange(record, position);
            } else if (record.operation() == Operation.NOLOGGING) {
                entries.add(Keys.NOLOGGING, record.scn(), position);
            }
        }
    }

    static boolean changesBlock(RedoRecord change) {
        return change.operation() != Operation.NOLOGGING && !change.isMarker();
    }

    private void fileChange(RedoRecord change, long position) {
        containers.note(change);
        if (!change.isOnUndo()) {
            fileObjectChange(change, position);
        } else if (change.isOnUndoHeader()) {
            fileSlotChange(change);
        } else if (!isNeedlessUndo(change)) {
            BlockChanges.file(change, position, entries);
        }
    }

    private boolean isNeedlessUndo(RedoRecord change) {
        if (change.operation() != Operation.ADD_UNDO || change.isEncrypted()) {
            return false;
        }
        int slot = UndoAddition.slotOf(change);
        return young[placeOf(change, slot)] == Keys.slot(change.container(), change.undoSegment(), slot)
                && !(scope.splitUndo() && UndoAddition.isContinued(change));
    }

    private int placeOf(RedoRecord change, int slot) {
        return (change.container() * 4099 + change.undoSegment() * 101 + slot) & (young.length - 1);
    }

    private void fileObjectChange(RedoRecord change, long position) {
        if (ObjectChanges.isAnonymous(change)) {
            logs.noteAny(position);
        } else {
            logs.note(position, change.dataObjectId());
        }
        boolean data = change.blockClass() == RedoRecord.DATA_CLASS;
        if (!data || change.isNew() || scope.wholeFiles().get(change.file())) {
            BlockChanges.file(change, position, entries);
            if (data && change.isNew()) {
                entries.add(Keys.object(change.dataObjectId()), Keys.block(change.file(), change.rdba()), 0);
            }
        }
    }

    private void fileSlotChange(RedoRecord change) {
        long block = Keys.block(change.file(), change.rdba());
        long slots = Keys.slot(change.container(), change.undoSegment(), 0);
        int place = change.undoSegment() % undoHeaders.length;
        if (undoHeaders[place] != block) {
            undoHeaders[place] = block;
            // A log's records are not quite in order, so the entry is made to precede them all.
            entries.add(block, BlockChanges.order(0, BlockChanges.UNDO_HEADER), slots);
        }
        int operation = change.operation();
        if (!change.isEncrypted() && (operation == Operation.BEGIN || operation == Operation.END)) {
            SlotChange slot = new SlotChange(change.firstField());
            int end = operation == Operation.END && slot.rolledBack() ? Transactions.ROLLBACK : Transactions.COMMIT;
            if (operation == Operation.END || slot.wrap() != 0) {
                boolean isYoung = operation == Operation.BEGIN && change.scn() > scope.undoUntil();
                young[placeOf(change, slot.slot())] = isYoung ? slots | slot.slot() : 0;
                entries.add(
                        slots | slot.slot(),
                        Transactions.order(change.scn(), operation == Operation.END ? end : Transactions.BEGIN),
                        slot.wrap() << 32 | time);
            }
        } else if (change.isEncrypted()
                || (operation != Operation.UNDO_APPLIED_IN_HEADER
                        && Operation.layer(operation) != Operation.EXTENT_LAYER)) {
            entries.add(slots | Keys.NO_SLOT, change.scn(), operation);
        }
    }
}
