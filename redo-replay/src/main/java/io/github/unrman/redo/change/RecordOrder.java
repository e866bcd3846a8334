package io.github.unrman.redo.change;

import io.github.unrman.block.redo.RedoRecord;

/** A record's place in the order that changes were made. */
record RecordOrder(long scn, int subScn, long position) {
    boolean follows(RedoRecord record, long recordPosition) {
        if (scn != record.scn()) {
            return scn > record.scn();
        }
        return subScn != record.subScn() ? subScn > record.subScn() : position > recordPosition;
    }
}
