package io.github.unrman.block;

import java.util.Arrays;

/** The least part of a block that a disk loses. */
public final class Sector {
    public static final int SIZE = 512;

    private static final byte[] ZEROS = new byte[SIZE];

    private Sector() {}

    /** Whether the sector that has this byte holds only zeros. */
    public static boolean isZeroed(Block block, int at) {
        int start = block.offset() + at - at % SIZE;
        return start + SIZE <= block.offset() + block.size()
                && Arrays.equals(block.data(), start, start + SIZE, ZEROS, 0, SIZE);
    }
}
