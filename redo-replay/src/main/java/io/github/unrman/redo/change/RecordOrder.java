package io.github.unrman.redo.change;

import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.redo.index.BlockChanges;

/** A record's place in the order that changes were made. */
record RecordOrder(long scn, int subScn, long position) {
    /** Puts a place after all the records of its SCN. */
    static final int LAST = Integer.MAX_VALUE;

    /** The change's record is read only if it is another. */
    boolean follows(BlockChanges changes, int number) {
        if (position == changes.position(number) && subScn != LAST) {
            return false;
        }
        RedoRecord record = changes.change(number);
        if (scn != record.scn()) {
            return scn > record.scn();
        }
        return subScn != record.subScn() ? subScn > record.subScn() : position > changes.position(number);
    }
}
