package io.github.unrman.redo.change;

import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.decoder.schema.RowLayout;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.segment.Tablespace;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;

/** Tells the changes that are of one table. Other containers use the same data object ids. */
record ChangedSegments(
        int[] dataObjectIds, IntPredicate files, Map<Integer, Tablespace> tablespaces, RowLayout layout) {
    ChangedSegments {
        dataObjectIds = Arrays.stream(dataObjectIds).sorted().toArray();
    }

    boolean own(RedoRecord change) {
        return Arrays.binarySearch(dataObjectIds, change.dataObjectId()) >= 0 && files.test(change.file());
    }

    /** Whether a change is to the table's rows. A cluster's keys and its other tables are left out. */
    boolean ownRows(RedoRecord change) {
        boolean member =
                layout.storage() == Storage.CLUSTERED && Operation.layer(change.operation()) == Operation.ROW_LAYER;
        return anyRows(change) && (!member || isOfOwnTable(change));
    }

    /** Whether a change is to the rows or entries in the table's blocks. */
    boolean anyRows(RedoRecord change) {
        int operation = change.operation();
        boolean rows = switch (Operation.layer(operation)) {
            case Operation.ROW_LAYER -> (operation & 0xFF) != RowChange.LOGMINER_MORE;
            case Operation.INDEX_LAYER ->
                layout.storage() == Storage.INDEX_ORGANIZED && !Operation.shapesTree(operation);
            default -> operation == Operation.LOAD;
        };
        return rows && own(change);
    }

    /** What is not understood may be of any table. */
    private boolean isOfOwnTable(RedoRecord change) {
        RowChange rows = RowChange.ofRedo(change.fields());
        return rows.operation() == RowChange.LOGMINER
                || !rows.isUnderstoodAs(change.operation())
                || (!rows.changesNoPiece() && rows.table() == layout.table());
    }
}
