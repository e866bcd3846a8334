package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.Scn;
import java.util.Set;

/** The slots in an undo segment's header, which record how its latest transactions ended. */
public record TransactionTable(Block block, int area) {
    public static final int FINISHED = 9;
    public static final int ACTIVE = 10;

    public static final int SLOTS = 104;
    public static final int SLOT_SIZE = 40;
    public static final int SLOT_SCN = 8;
    public static final int SLOT_STATE = 16;

    private static final int EXTENT_MAP_END = 44;
    private static final int MAGIC = 32;
    private static final int AREA_SIZE = 36;
    private static final Set<Integer> MAGICS = Set.of(0x8002, 0x8201, 0xB000);

    /**
     * One slot.
     *
     * @param scn when its transaction finished; while it is active, its start or 0
     */
    public record Slot(long wrap, long scn, int state) {}

    public static TransactionTable read(Block block) {
        int type = CacheHeader.type(block);
        Expect.that(
                type == BlockType.UNDO_SEGMENT_HEADER || type == BlockType.ROLLBACK_SEGMENT_HEADER,
                "it is not an undo segment header, by its type",
                type);
        int area = CacheHeader.SIZE + block.u16(EXTENT_MAP_END);
        Expect.that(
                block.u16(area + AREA_SIZE) == SLOTS && MAGICS.contains(block.u16(area + MAGIC)),
                "no transaction table follows its extent map",
                area);
        return new TransactionTable(block, area);
    }

    /** No transaction whose slot has been used again finished later than this. */
    public long reuseScn() {
        return Scn.read(block, area);
    }

    public int slotOffset(int slot) {
        return area + SLOTS + SLOT_SIZE * slot;
    }

    public Slot slot(int slot) {
        int at = slotOffset(slot);
        return new Slot(block.u32(at), Scn.read(block, at + SLOT_SCN), block.u8(at + SLOT_STATE));
    }
}
