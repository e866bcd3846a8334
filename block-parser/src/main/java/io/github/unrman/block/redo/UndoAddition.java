package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.undo.Fields;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.UndoRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a change that adds an undo record (5.1). The offsets are seen in an archived log of Oracle 23ai.
 */
public record UndoAddition(List<Block> fields) {
    private static final int XID = 8;
    private static final int SEQUENCE = 16;
    private static final int NUMBER = 18;

    /** The transaction's slot, found without making an object. */
    public static int slotOf(RedoRecord change) {
        return change.u16InField(0, XID + 2);
    }

    /** Whether the record is a part that another continues, found in the same way. */
    public static boolean isContinued(RedoRecord change) {
        return (change.u16InField(1, UndoRecord.FLAGS) & (UndoRecord.SPLIT_TAIL | UndoRecord.SPLIT_MIDDLE)) != 0;
    }

    /** Whether the record may undo a change to an index, in either byte order. */
    public static boolean isOfIndex(RedoRecord change) {
        int layerAndCode = change.u16InField(1, UndoRecord.OPERATION);
        return layerAndCode >>> 8 == Operation.INDEX_LAYER || (layerAndCode & 0xFF) == Operation.INDEX_LAYER;
    }

    /** The undo that a redo record adds at an address, or null. With in-memory undo it follows its change. Moves the cursor. */
    public static @Nullable UndoRecord find(RedoRecord record, Uba uba) {
        for (record.rewind(); record.next(); ) {
            if (record.operation() == Operation.ADD_UNDO && !record.isEncrypted() && record.rdba() == uba.rdba()) {
                UndoAddition addition = new UndoAddition(record.fields());
                if (addition.uba(record.rdba()).equals(uba)) {
                    return addition.record();
                }
            }
        }
        return null;
    }

    public Xid xid() {
        return Xid.read(Fields.require(fields, 0), XID);
    }

    /** Where the record goes, in the block that the change names. */
    public Uba uba(int rdba) {
        Block place = Fields.require(fields, 0);
        return new Uba(rdba, place.u16(SEQUENCE), place.u8(NUMBER));
    }

    public UndoRecord record() {
        Fields.require(fields, 1);
        return new UndoRecord(fields.subList(1, fields.size()));
    }
}
