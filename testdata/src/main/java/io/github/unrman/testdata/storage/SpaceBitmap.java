package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockType;
import java.util.BitSet;

/** Which extents of a file are allocated: block 2 and the bitmap blocks after it. */
final class SpaceBitmap {
    private static final int HEADER_BLOCK = 2;
    private static final int BITS_OFFSET = 56;

    private final Datafile file;
    private final int unit;
    private final BitSet allocated = new BitSet();

    SpaceBitmap(Datafile file, int unit) {
        this.file = file;
        this.unit = unit;
    }

    /** The first block after the bitmap. Real files have both sizes; the small one keeps test files small. */
    int firstBlock() {
        return file.bigfile() ? 128 : 8;
    }

    /** The first block from {@code block} on where an extent may start. */
    int align(int block) {
        return firstBlock() + (Math.max(0, block - firstBlock()) + unit - 1) / unit * unit;
    }

    void allocate(int first, int blocks) {
        int endBit = (first + blocks - firstBlock()) / unit;
        boolean addressable = file.bigfile() || first + blocks <= 1 << Datafile.BLOCK_BITS;
        if (!addressable || endBit > bitsPerBlock() * (firstBlock() - HEADER_BLOCK - 1)) {
            throw new IllegalStateException(file.path() + " is full: give its tablespace more files");
        }
        allocated.set((first - firstBlock()) / unit, endBit);
    }

    void write(DatafileWriter out, int blocks) {
        out.put(HEADER_BLOCK, BlockType.SPACE_HEADER, (block, scn) -> {
            int bits = (blocks + 1 - firstBlock()) / unit;
            block.putInt(20, file.relativeNumber()).putInt(24, unit).putInt(28, blocks);
            block.putInt(32, 9).putInt(36, 1).putInt(40, file.bigfile() ? -3 : 0x3FFFFE);
            block.putInt(44, firstBlock() - HEADER_BLOCK).putInt(48, firstBlock() + bits * unit - 1);
            block.putInt(52, allocated.nextClearBit(0)).putInt(56, bits - allocated.cardinality());
        });
        for (int number = HEADER_BLOCK + 1; number < firstBlock(); number++) {
            int firstBit = (number - HEADER_BLOCK - 1) * bitsPerBlock();
            BitSet part = allocated.get(firstBit, firstBit + bitsPerBlock());
            out.put(number, BlockType.SPACE_BITMAP, (block, scn) -> {
                block.putInt(20, file.relativeNumber()).putInt(24, firstBlock() + firstBit * unit);
                block.putInt(32, part.nextClearBit(0)).putInt(36, bitsPerBlock() - part.cardinality());
                block.put(BITS_OFFSET, part.toByteArray());
            });
        }
    }

    private int bitsPerBlock() {
        return (file.format().size() - 256) * Byte.SIZE;
    }
}
