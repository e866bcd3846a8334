package io.github.unrman.block.space;

import io.github.unrman.block.Block;

/**
 * The first block above a mark. It may be one past the end of its extent. Source: real 11.2 and 12.1 segment headers.
 *
 * @param extent the extent's place in the segment, from 0
 * @param block the block's place in that extent, from 0
 */
public record HighWaterMark(long extent, long block, int rdba) {
    public static HighWaterMark read(Block header, int at) {
        return new HighWaterMark(header.u32(at), header.u32(at + 4), header.i32(at + 12));
    }
}
