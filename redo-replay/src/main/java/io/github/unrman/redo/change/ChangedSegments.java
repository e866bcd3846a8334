package io.github.unrman.redo.change;

import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.decoder.segment.Tablespace;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;

/** Tells the changes that are of one table. Other containers use the same data object ids. */
record ChangedSegments(int[] dataObjectIds, IntPredicate files, Map<Integer, Tablespace> tablespaces) {
    ChangedSegments {
        dataObjectIds = Arrays.stream(dataObjectIds).sorted().toArray();
    }

    boolean own(RedoRecord change) {
        return Arrays.binarySearch(dataObjectIds, change.dataObjectId()) >= 0 && files.test(change.file());
    }

    /** Whether a change is to the table's rows. */
    boolean ownRows(RedoRecord change) {
        int operation = change.operation();
        boolean rows =
                Operation.layer(operation) == Operation.ROW_LAYER && (operation & 0xFF) != RowChange.LOGMINER_MORE;
        return (rows || operation == Operation.LOAD) && own(change);
    }
}
