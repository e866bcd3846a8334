package io.github.unrman.decoder.redo.index;

import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.redo.Operation;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.SlotChange;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.decoder.redo.log.RecordReader;
import io.github.unrman.decoder.redo.sort.RunBuffer;

/** Files the changes of one log under their {@link Keys}. */
final class Indexer implements RecordReader.Visitor {
    /** Leaves room in an order for a sequence and flags. ITL entries hold no larger SCN either. */
    private static final long MAX_SCN = (1L << 47) - 1;

    private final RunBuffer entries;
    private final ContainerMap containers;
    /** By class, so that an undo segment's header is filed once and not for each transaction. */
    private final long[] undoHeaders = new long[1024];

    /** By a hash of its slot, a transaction that began after {@link #undoUntil}. */
    private final long[] young = new long[1 << 14];

    private final long undoUntil;
    private long time;

    Indexer(RunBuffer entries, ContainerMap containers, long undoUntil) {
        this.undoUntil = undoUntil;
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
            if (record.operation() == Operation.NOLOGGING) {
                entries.add(Keys.NOLOGGING, record.scn(), position);
            } else if (!record.isMarker()) {
                containers.note(record);
                if (record.isOnUndoHeader()) {
                    fileSlotChange(record);
                } else if (!isNeedlessUndo(record)) {
                    fileBlockChange(record, position);
                }
            }
        }
    }

    private boolean isNeedlessUndo(RedoRecord change) {
        if (change.operation() != Operation.ADD_UNDO || change.isEncrypted()) {
            return false;
        }
        int slot = UndoAddition.slotOf(change.firstField());
        return young[placeOf(change, slot)] == Keys.slot(change.container(), change.undoSegment(), slot);
    }

    private int placeOf(RedoRecord change, int slot) {
        return (change.container() * 4099 + change.undoSegment() * 101 + slot) & (young.length - 1);
    }

    private void fileBlockChange(RedoRecord change, long position) {
        long block = Keys.block(change.file(), change.rdba());
        boolean isNew = change.isNew();
        entries.add(block, BlockChanges.order(change.versionAfter(), isNew ? BlockChanges.NEW : 0), position);
        if (isNew && change.blockClass() == RedoRecord.DATA_CLASS) {
            entries.add(Keys.object(change.dataObjectId()), block, 0);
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
                boolean isYoung = operation == Operation.BEGIN && change.scn() > undoUntil;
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
