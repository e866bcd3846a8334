package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import java.io.Serializable;

/**
 * A transaction's id: its undo segment, its slot there, and how often that slot had been used. Source: real ITL
 * entries.
 */
public record Xid(int undoSegment, int slot, long wrap) implements Serializable {
    public static Xid read(Block block, int at) {
        return new Xid(block.u16(at), block.u16(at + 2), block.u32(at + 4));
    }

    /** Whether it marks a block of a segment that was built whole, before the dictionary listed it. */
    public boolean isOfWholeSegment() {
        return undoSegment == 0xFFFF;
    }

    @Override
    public String toString() {
        return undoSegment + "." + slot + "." + wrap;
    }
}
