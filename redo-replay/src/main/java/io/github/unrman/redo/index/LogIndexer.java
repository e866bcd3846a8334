package io.github.unrman.redo.index;

import io.github.unrman.block.Expect;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.SlotChange;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.redo.log.OpenLogs;
import io.github.unrman.redo.log.RecordReader;
import io.github.unrman.redo.sort.RunBuffer;
import java.util.Arrays;

/**
 * Files the changes of one log under their {@link IndexKeys}. Of most changes to data and undo it only notes where they are.
 */
final class LogIndexer implements RecordReader.Visitor {
    /** Leaves room in an order for a sequence and flags. ITL entries hold no larger SCN either. */
    private static final long MAX_SCN = (1L << 47) - 1;

    private static final int ROUTINE_KINDS = 1 << 11;

    private final RunBuffer entries;
    private final ContainerMap containers;
    /** By class, so that an undo segment's header is filed once and not for each transaction. */
    private final long[] undoHeaders = new long[1024];

    /** By a hash, the files, classes and containers whose ordinary changes are left to a later pass. */
    private final long[] routine = new long[ROUTINE_KINDS];

    private final OpenLogs logs;
    private final IndexScope scope;
    private long time;

    LogIndexer(RunBuffer entries, ContainerMap containers, OpenLogs logs, IndexScope scope) {
        Arrays.fill(routine, -1);
        this.logs = logs;
        this.scope = scope;
        this.entries = entries;
        this.containers = containers;
    }

    @Override
    public void record(RedoRecord record, long position) {
        Expect.that(record.scn() <= MAX_SCN, "its SCN is too large", record.scn());
        if (record.startsBatch()) {
            fileTime(record);
        }
        int dataContainer = 0;
        int undoContainer = 0;
        while (record.next()) {
            if (record.isOnUndo()) {
                undoContainer = record.container();
            } else if (record.blockClass() == RedoRecord.DATA_CLASS) {
                dataContainer = record.container();
            }
            if (!isRoutine(record)) {
                fileChange(record, position);
            } else if (!record.isOnUndo()) {
                noteObject(record, position);
            }
        }
        containers.notePair(dataContainer, undoContainer);
    }

    static boolean changesBlock(RedoRecord change) {
        return change.operation() != Operation.NOLOGGING && !change.isMarker();
    }

    private void fileTime(RedoRecord record) {
        if (record.batchTime() != time) {
            time = record.batchTime();
            entries.add(IndexKeys.TIME, record.scn(), time);
        }
    }

    /** Whether a change is like one that needed no entry and taught nothing new, as nearly all are. */
    private boolean isRoutine(RedoRecord change) {
        return routine[placeOf(change)] == kindOf(change) && !change.isNew() && changesBlock(change);
    }

    private static long kindOf(RedoRecord change) {
        return (long) change.file() << 32 | (long) change.blockClass() << 16 | change.container();
    }

    private static int placeOf(RedoRecord change) {
        return (change.file() * 61 + change.blockClass()) & (ROUTINE_KINDS - 1);
    }

    private void fileChange(RedoRecord change, long position) {
        if (change.operation() == Operation.NOLOGGING) {
            entries.add(IndexKeys.NOLOGGING, change.scn(), position);
        } else if (changesBlock(change)) {
            containers.note(change);
            if (change.isOnUndoHeader()) {
                fileSlotChange(change);
            } else {
                fileBlockChange(change, position);
            }
        }
    }

    private void noteObject(RedoRecord change, long position) {
        if (ObjectChanges.isAnonymous(change)) {
            logs.noteAny(position);
        } else {
            logs.note(position, change.dataObjectId());
        }
    }

    private void fileBlockChange(RedoRecord change, long position) {
        if (change.isOnUndo()) {
            containers.noteSegment(change);
        } else {
            noteObject(change, position);
        }
        boolean data = change.blockClass() == RedoRecord.DATA_CLASS;
        boolean later = (change.isOnUndo() || (data && !change.isNew()))
                && !scope.wholeFiles().get(change.file());
        if (later) {
            routine[placeOf(change)] = kindOf(change);
            return;
        }
        BlockChanges.file(change, position, entries);
        if (data && change.isNew()) {
            entries.add(IndexKeys.object(change.dataObjectId()), IndexKeys.block(change.file(), change.rdba()), 0);
        }
    }

    private void fileSlotChange(RedoRecord change) {
        long block = IndexKeys.block(change.file(), change.rdba());
        int place = change.undoSegment() % undoHeaders.length;
        if (undoHeaders[place] != block) {
            undoHeaders[place] = block;
            containers.noteSegment(change);
            // A log's records are not quite in order, so the entry is made to precede them all.
            entries.add(block, BlockChanges.order(0, BlockChanges.UNDO_HEADER), slotKey(change, 0));
        }
        int operation = change.operation();
        if (SlotChange.beginsOrEnds(change)) {
            int kind = operation == Operation.BEGIN
                    ? Transactions.BEGIN
                    : SlotChange.rollsBack(change) ? Transactions.ROLLBACK : Transactions.COMMIT;
            entries.add(
                    slotKey(change, SlotChange.slotOf(change)),
                    Transactions.order(change.scn(), kind),
                    SlotChange.wrapOf(change) << 32 | time);
        } else if (change.isEncrypted()
                || (operation != Operation.BEGIN
                        && operation != Operation.UNDO_APPLIED_IN_HEADER
                        && Operation.layer(operation) != Operation.EXTENT_LAYER)) {
            int slot = SlotChange.markedBy(change);
            entries.add(
                    slotKey(change, slot < 0 ? IndexKeys.NO_SLOT : IndexKeys.MARKED | slot), change.scn(), operation);
        }
    }

    static long slotKey(RedoRecord onUndo, int slot) {
        return IndexKeys.slot(onUndo.container(), onUndo.undoSegment(), slot);
    }
}
