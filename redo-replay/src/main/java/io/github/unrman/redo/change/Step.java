package io.github.unrman.redo.change;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.redo.NewBlock;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.undo.ItlChange;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.block.undo.UndoRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One change to one of the table's blocks.
 *
 * @param content the fields of a row change, or the block that a direct load wrote
 * @param undo its inverse, if the same record holds that
 * @param takesBack whether a rollback made it
 */
record Step(
        RecordOrder place,
        int operation,
        int file,
        int rdba,
        int dataObjectId,
        List<Block> content,
        @Nullable Undo undo,
        boolean takesBack) {
    /** An undo record, and the datafile that it went to. */
    record Undo(UndoRecord record, int file) {}

    /** Those of one record's changes that are wanted. */
    static List<Step> of(RedoRecord record, long position, Predicate<RedoRecord> wanted) {
        Map<Uba, Undo> undo = new HashMap<>();
        boolean takesBack = false;
        while (record.next()) {
            takesBack |= Operation.appliesUndo(record.operation());
            if (record.operation() == Operation.ADD_UNDO && !record.isEncrypted()) {
                UndoAddition addition = new UndoAddition(record.fields());
                undo.put(addition.uba(record.rdba()), new Undo(addition.record(), record.file()));
            }
        }
        RecordOrder place = new RecordOrder(record.scn(), record.subScn(), position);
        List<Step> steps = new ArrayList<>();
        for (record.rewind(); record.next(); ) {
            if (wanted.test(record)) {
                boolean load = record.operation() == Operation.LOAD;
                ItlChange itl = load ? null : ItlChange.read(record.firstField());

                steps.add(new Step(
                        place,
                        record.operation(),
                        record.file(),
                        record.rdba(),
                        record.dataObjectId(),
                        load ? List.of(NewBlock.loaded(record)) : record.fields(),
                        itl != null && itl.hasUba() ? undo.get(itl.uba()) : null,
                        takesBack));
            }
        }
        return steps;
    }

    /** Whether it only logs more columns of a row (11.16). A rollback passes over those without a word. */
    boolean isSupplemental() {
        return operation == Operation.LOG_COLUMNS;
    }

    boolean isOnIndex() {
        return Operation.layer(operation) == Operation.INDEX_LAYER;
    }

    RowChange rows() {
        return RowChange.ofRedo(content);
    }

    /** The same place in another segment. */
    Step in(int otherObject) {
        return new Step(place, operation, file, rdba, otherObject, content, undo, takesBack);
    }

    Step at(RecordOrder later) {
        return new Step(later, operation, file, rdba, dataObjectId, content, undo, takesBack);
    }
}
