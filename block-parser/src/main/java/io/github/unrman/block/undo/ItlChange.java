package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.Uba;

/**
 * What a change does to its transaction's ITL entry (KTB).
 *
 * @param payload where the operation's data starts in the field
 */
public record ItlChange(Block field, int operation, int payload) {
    /** The payload is an XID and a UBA. */
    public static final int TAKE = 1;
    /** The payload is a UBA: in undo, that of the transaction's previous change to the block. */
    public static final int MOVE_UBA = 2;
    /** The entry becomes unused. */
    public static final int CLEAR = 3;
    /** The payload is a whole entry. */
    public static final int RESTORE = 4;

    private static final int LONG_HEADER = 0x08;

    public static ItlChange read(Block field) {
        return new ItlChange(field, field.u8(0) & 0x0F, (field.u8(1) & LONG_HEADER) == 0 ? 4 : 8);
    }

    public Uba uba() {
        return Uba.read(field, payload + (operation == TAKE ? 8 : 0));
    }

    public ItlEntry entry() {
        return ItlEntry.read(field, payload);
    }
}
