package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.data.Xid;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a change does to its transaction's ITL entry (KTB). Source: real redo and undo of 19c and 23ai.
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
    /** The payload is every entry of the block. */
    public static final int REPLACE_ALL = 5;

    /** The entry stays as it is. */
    public static final int NONE = 6;

    private static final int LONG_HEADER = 0x08;
    private static final int WITH_CLEANOUTS = 0x10;
    private static final int CLEANOUTS = 36;
    private static final int ALL_COUNT = 2;
    private static final int ALL_ENTRIES = 12;

    public static ItlChange read(Block field) {
        return new ItlChange(field, field.u8(0) & 0x0F, (field.u8(1) & LONG_HEADER) == 0 ? 4 : 8);
    }

    /** Whether it names the undo record of its own change. */
    public boolean hasUba() {
        return operation == TAKE || operation == MOVE_UBA;
    }

    public Uba uba() {
        return Uba.read(field, payload + (operation == TAKE ? 8 : 0));
    }

    public ItlEntry entry() {
        return ItlEntry.read(field, payload);
    }

    public List<ItlEntry> allEntries() {
        return IntStream.range(0, field.u16(payload + ALL_COUNT) & 0xFF)
                .mapToObj(i -> ItlEntry.read(field, payload + ALL_ENTRIES + ItlEntry.SIZE * i))
                .toList();
    }

    /** Of the transaction that takes the entry. */
    public Xid xid() {
        return Xid.read(field, payload);
    }

    /** The other entries that redo marks as committed first. */
    public List<Integer> cleanouts() {
        return (field.u8(0) & WITH_CLEANOUTS) == 0 ? List.of() : Cleanout.read(field, payload + CLEANOUTS);
    }
}
