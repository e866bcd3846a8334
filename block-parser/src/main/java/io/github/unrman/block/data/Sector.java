package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import java.util.Arrays;

/** The least part of a block that a disk loses. */
final class Sector {
    static final int SIZE = 512;

    private static final byte[] ZEROS = new byte[SIZE];

    private Sector() {}

    /** Whether the sector that has this byte holds only zeros. */
    static boolean isZeroed(Block block, int at) {
        int start = block.offset() + at - at % SIZE;
        return start + SIZE <= block.offset() + block.size()
                && Arrays.equals(block.data(), start, start + SIZE, ZEROS, 0, SIZE);
    }
}
