package io.github.unrman.decoder.segment;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.SpaceBitmap;
import io.github.unrman.block.space.SpaceHeader;

/** Tells from a file's space bitmaps whether any segment still owns a block. */
public final class Allocation {
    private Allocation() {}

    /** True only where the bitmaps are there and say so. */
    public static boolean isFree(BlockSource blocks, Datafile file, long number) {
        try {
            Block header = blocks.read(file, SpaceHeader.BLOCK_NUMBER);
            Block first = blocks.read(file, SpaceHeader.BLOCK_NUMBER + 1);
            if (header == null || first == null || !SpaceBitmap.is(first)) {
                return false;
            }
            long unit = Math.max(1, SpaceHeader.read(header).blocksPerBit());
            long start = new SpaceBitmap(first).firstBlock();
            Block second = blocks.read(file, SpaceHeader.BLOCK_NUMBER + 2);
            long span = second != null && SpaceBitmap.is(second) ? new SpaceBitmap(second).firstBlock() - start : 0;
            long place = span <= 0 ? 0 : (number - start) / span;
            Block covering = blocks.read(file, SpaceHeader.BLOCK_NUMBER + 1 + Math.max(place, 0));
            if (number < start || covering == null || !SpaceBitmap.is(covering)) {
                return false;
            }
            SpaceBitmap bitmap = new SpaceBitmap(covering);
            return !bitmap.isAllocated(Math.toIntExact((number - bitmap.firstBlock()) / unit));
        } catch (DamagedBlock | MalformedBlock | ArithmeticException e) {
            return false;
        }
    }
}
