package io.github.unrman.rman.index;

import java.io.Serializable;

/**
 * Consecutive blocks of one archived log in consecutive slots.
 *
 * @param header the first bytes of block 1 if the run starts with it, or nothing
 */
public record LogRun(long sequence, long firstBlock, long count, long firstSlot, byte[] header)
        implements Serializable {}
