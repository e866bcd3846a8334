package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;

/**
 * What follows the cache header in a data block (ktbbh): its owner, and its list of interested transactions. Source:
 * real blocks of 10g to 26ai.
 */
public final class TransactionHeader {
    public static final int TABLE = 1;
    public static final int INDEX = 2;

    public static final int KIND = 20;
    public static final int DATA_OBJECT_ID = 24;
    public static final int ITL_COUNT = 36;
    public static final int FLAGS = 38;
    public static final int ITL = 44;

    private static final int HAS_ASSM_AREA = 0x20;
    private static final int ASSM_AREA_SIZE = 8;

    private TransactionHeader() {}

    /** Whether this is a data block of the given kind. */
    public static boolean is(int kind, Block block) {
        return CacheHeader.type(block) == BlockType.DATA && block.u8(KIND) == kind;
    }

    /** Whether this is a data block of the given kind and object. */
    public static boolean isOf(int kind, int dataObjectId, Block block) {
        return is(kind, block) && dataObjectId(block) == dataObjectId;
    }

    public static int dataObjectId(Block block) {
        return block.i32(DATA_OBJECT_ID);
    }

    public static int itlCount(Block block) {
        // The high byte is junk in some real blocks.
        return block.u16(ITL_COUNT) & 0xFF;
    }

    /** The entry that a row's lock byte names, from 1. */
    public static ItlEntry itl(Block block, int number) {
        return ItlEntry.read(block, ITL + ItlEntry.SIZE * (number - 1));
    }

    /** Whether the block itself shows that every transaction in it has committed, as most blocks do. */
    public static boolean showsAllCommitted(Block block) {
        int count = Math.min(itlCount(block), (block.size() - ITL) / ItlEntry.SIZE);
        for (int at = ITL + ItlEntry.SIZE * (count - 1); at >= ITL; at -= ItlEntry.SIZE) {
            if (!ItlEntry.isClosed(block, at)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Whether the block is as a direct load leaves it: its transaction locks no row and shows no commit. Only the high-water
     * mark tells whether such a load committed.
     */
    public static boolean showsOnlyALoad(Block block) {
        boolean used = false;
        for (int lock = 1; lock <= itlCount(block); lock++) {
            ItlEntry entry = itl(block, lock);
            if (entry.isCommitted() || entry.lockCount() > 0) {
                return false;
            }
            used |= !entry.isUnused();
        }
        return used;
    }

    /** Where the data or index header may start, the usual place first. Only that header can confirm one. */
    static int[] bodyOffsets(Block block) {
        int end = ITL + ItlEntry.SIZE * itlCount(block);
        int afterArea = end + ASSM_AREA_SIZE;
        return (block.u8(FLAGS) & HAS_ASSM_AREA) == 0
                ? new int[] {end, end + 4, afterArea}
                : new int[] {afterArea, afterArea + block.u16(end + 4), end + 4, end};
    }
}
