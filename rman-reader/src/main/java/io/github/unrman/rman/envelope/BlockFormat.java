package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The size and byte order of a file's blocks. A slot is a block's place in the file or stream that stores it. */
public record BlockFormat(int size, boolean bigEndian) implements Serializable {
    public static final int SMALLEST_IN_DATAFILES = 2048;
    public static final int OF_SPFILES = 16 << 10;

    static final int LARGEST = 32 << 10;
    static final int SMALLEST = 512;

    /** Every format, 8K little-endian first. */
    static List<BlockFormat> all() {
        List<BlockFormat> formats = new ArrayList<>();
        for (int size : new int[] {8192, 16384, LARGEST, 4096, 2048, SMALLEST, 1024}) {
            formats.add(new BlockFormat(size, false));
            formats.add(new BlockFormat(size, true));
        }
        return formats;
    }

    public Block at(byte[] data, int offset) {
        return new Block(data, offset, size, bigEndian);
    }

    /** Where blocks begin in bytes that start at an unknown place, judging by the first valid one; or -1. */
    public int alignment(byte[] data, int length) {
        for (int at = 0; at + size <= length; at++) {
            if (fits(data[at + CacheHeader.FORMAT] & 0xFF)
                    && StoredBlock.of(at(data, at)).isSound()) {
                return at % size;
            }
        }
        return -1;
    }

    public int formatByte() {
        return Integer.numberOfTrailingZeros(size >> 8) << 5 | 2;
    }

    /** Whether a format byte fits this size. */
    public boolean fits(int formatByte) {
        return formatByte == 2 || formatByte == formatByte();
    }

    @Override
    public String toString() {
        return (size < 1024 ? size + "-byte" : size / 1024 + "K") + (bigEndian ? " big-endian blocks" : " blocks");
    }

    /** The type that a block's tail repeats, which outlives damage to its start. */
    static int tailType(Block block) {
        return (block.i32(block.size() - CacheHeader.TAIL_SIZE) >> Byte.SIZE) & 0xFF;
    }
}
