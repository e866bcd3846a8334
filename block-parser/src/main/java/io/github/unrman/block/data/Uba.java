package io.github.unrman.block.data;

import io.github.unrman.block.Block;

/**
 * The address of an undo record. The sequence tells whether its block has been used again since. Source: real ITL
 * entries.
 */
public record Uba(int rdba, int sequence, int record) {
    public static Uba read(Block block, int at) {
        return new Uba(block.i32(at), block.u16(at + 4), block.u8(at + 6));
    }
}
