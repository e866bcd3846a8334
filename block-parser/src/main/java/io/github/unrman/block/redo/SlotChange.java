package io.github.unrman.block.redo;

import io.github.unrman.block.Block;

/** The first field of a change that begins or ends a transaction (5.2, 5.4). */
public record SlotChange(Block field) {
    private static final int END_FLAGS = 16;
    private static final int ROLLED_BACK = 0x04;

    public int slot() {
        return field.u16(0);
    }

    /** In 5.2, 0 means that the slot's transaction goes on. */
    public long wrap() {
        return field.u32(4);
    }

    /** Of an end. */
    public boolean rolledBack() {
        return (field.u8(END_FLAGS) & ROLLED_BACK) != 0;
    }
}
