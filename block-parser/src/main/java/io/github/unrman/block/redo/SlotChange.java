package io.github.unrman.block.redo;

import io.github.unrman.block.undo.Operation;

/**
 * The first field of a change that begins or ends a transaction (5.2, 5.4), read without making an object. The offsets
 * are seen in an archived log of Oracle 23ai; the flag of a rollback is as OpenLogReplicator reads it.
 */
public final class SlotChange {
    private static final int SLOT = 0;
    private static final int WRAP = 4;
    private static final int END_FLAGS = 16;
    private static final int ROLLED_BACK = 0x04;

    /** An undo record names its slot in one byte. */
    private static final int MAX_SLOT = 0xFF;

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

    /** The slot that a change in clear {@link Operation#marksSlot marks}, or -1 if it is no such change or names none. */
    public static int markedBy(RedoRecord change) {
        if (change.isEncrypted()
                || !Operation.marksSlot(change.operation())
                || change.fields().isEmpty()
                || change.firstField().size() < 2) {
            return -1;
        }
        return slotOf(change) <= MAX_SLOT ? slotOf(change) : -1;
    }

    public static long wrapOf(RedoRecord change) {
        return change.u32InField(0, WRAP);
    }

    public static boolean rollsBack(RedoRecord end) {
        return (end.u8InField(0, END_FLAGS) & ROLLED_BACK) != 0;
    }
}
