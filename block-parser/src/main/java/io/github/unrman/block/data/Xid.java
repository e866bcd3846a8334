package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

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

    // Spelled out, since the generated ones are slow to start and every dictionary has transactions to look up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Xid xid && undoSegment == xid.undoSegment && slot == xid.slot && wrap == xid.wrap;
    }

    @Override
    public int hashCode() {
        return (undoSegment * 31 + slot) * 31 + Long.hashCode(wrap);
    }

    @Override
    public String toString() {
        return undoSegment + "." + slot + "." + wrap;
    }
}
