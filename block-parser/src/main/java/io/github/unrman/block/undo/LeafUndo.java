package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import java.util.List;

/**
 * The inverse of a change to leaf entries (10.22), which names them by their keys since they may have moved. Source: real redo of 19c and 23ai.
 *
 * @param fields those after the {@link ItlChange}: the operation, the keys, then any values
 */
public record LeafUndo(List<Block> fields) {
    private static final int ITL = 1;
    private static final int FLAGS = 2;
    private static final int HELD_LOCK = 0x04;
    private static final int KEY_COUNT = 20;
    private static final int COLUMN_COUNT = 21;
    private static final int KEY_SIZES = 24;

    /** The layer and code of the redo change that would apply it. */
    public int operation() {
        int operation = Operation.INDEX_LAYER << 8 | header().u8(0);
        // A purge goes by its own code or by that of the insert.
        return operation == Operation.INSERT_ENTRY ? Operation.PURGE_ENTRY : operation;
    }

    public int itl() {
        return header().u8(ITL);
    }

    /** Of a change to one entry: whether its transaction had changed that entry before. */
    public boolean heldLock() {
        return (header().u8(FLAGS) & HELD_LOCK) != 0;
    }

    public Block keys() {
        return Fields.require(fields, 1);
    }

    /** Whether it lists the sizes of several keys, and of another number of them. */
    public boolean countsOtherThan(int keys) {
        int count = header().size() < KEY_SIZES ? 0 : header().u16(KEY_COUNT);
        boolean marks = operation() == Operation.PURGE_ENTRY || operation() == Operation.RESTORE_ENTRY;
        return marks && count > 1 && header().size() >= KEY_SIZES + 2 * count && count != keys;
    }

    public EntryValues values() {
        Fields.require(fields, 1);
        return new EntryValues(header(), COLUMN_COUNT, fields.subList(2, fields.size()));
    }

    private Block header() {
        return Fields.require(fields, 0);
    }
}
