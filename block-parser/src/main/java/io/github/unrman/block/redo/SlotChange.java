package io.github.unrman.block.redo;

/** The first field of a change that begins or ends a transaction (5.2, 5.4), read without making an object. */
public final class SlotChange {
    private static final int SLOT = 0;
    private static final int WRAP = 4;
    private static final int END_FLAGS = 16;
    private static final int ROLLED_BACK = 0x04;

    private SlotChange() {}

    /** Whether a change is one of those, in clear. A 5.2 with wrap 0 says only that the slot's transaction goes on. */
    public static boolean beginsOrEnds(RedoRecord change) {
        int operation = change.operation();
        return !change.isEncrypted()
                && (operation == Operation.END || (operation == Operation.BEGIN && wrapOf(change) != 0));
    }

    public static int slotOf(RedoRecord change) {
        return change.u16InField(0, SLOT);
    }

    public static long wrapOf(RedoRecord change) {
        return change.u32InField(0, WRAP);
    }

    public static boolean rollsBack(RedoRecord end) {
        return (end.u8InField(0, END_FLAGS) & ROLLED_BACK) != 0;
    }
}
