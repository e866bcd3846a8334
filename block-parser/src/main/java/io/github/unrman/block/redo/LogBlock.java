package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import org.jspecify.annotations.Nullable;

/**
 * The frame of every block of a log after block 0. The offsets are seen in an archived log of Oracle 23ai.
 */
public final class LogBlock {
    public static final int HEADER_SIZE = 16;
    /** Block 0 describes the file and block 1 the log. */
    public static final int FIRST_WITH_RECORDS = 2;

    static final int TYPE = 1;
    static final int NUMBER = 4;
    static final int SEQUENCE = 8;
    private static final int CHECKSUM = 14;

    private LogBlock() {}

    public static long sequence(Block block) {
        return block.u32(SEQUENCE);
    }

    /** Whether it was written as with DB_BLOCK_CHECKSUM=OFF. One block alone may as well be damaged. */
    public static boolean lacksChecksum(Block block) {
        return block.u8(0) == TYPE && block.u16(CHECKSUM) == 0 && CacheHeader.computedChecksum(block) != 0;
    }

    /** Why this is not that block of that log, or null if it is. */
    public static @Nullable String defect(Block block, long number, long sequence, boolean checksummed) {
        if (block.u8(0) != TYPE || block.u32(NUMBER) != number || block.u32(SEQUENCE) != sequence) {
            return "it is not of this log";
        }
        return CacheHeader.computedChecksum(block) == 0 || (!checksummed && lacksChecksum(block))
                ? null
                : "its checksum is wrong";
    }
}
