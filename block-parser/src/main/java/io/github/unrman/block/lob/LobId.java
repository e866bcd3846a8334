package io.github.unrman.block.lob;

import io.github.unrman.block.Block;
import java.util.HexFormat;

/** The ten bytes that name a LOB in its locator, its pages and its index. */
public record LobId(long high, int low) implements Comparable<LobId> {
    public static final int SIZE = 10;

    /** Reads an id, which is in the same order on every platform. */
    public static LobId read(Block block, int at) {
        Block bytes = BigEndian.slice(block, at, SIZE);
        return new LobId((bytes.u32(0) << 32) | bytes.u32(4), bytes.u16(8));
    }

    boolean isAt(Block block, int at) {
        return block.u8(at + SIZE - 1) == (low & 0xFF) && equals(read(block, at));
    }

    @Override
    public int compareTo(LobId other) {
        return high != other.high ? Long.compareUnsigned(high, other.high) : Integer.compare(low, other.low);
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low, 4);
    }
}
