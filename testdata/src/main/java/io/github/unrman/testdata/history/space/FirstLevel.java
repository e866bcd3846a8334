package io.github.unrman.testdata.history.space;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.history.change.Bytes;

/** A first-level bitmap of a table: four bits for each block of its ranges. */
record FirstLevel(Bytes block) {
    static final int UNFORMATTED = 0;
    static final int FULL = 1;
    static final int EMPTY = 5;

    private static final int UNFORMATTED_COUNT = 84;
    private static final int BLOCKS = 92;
    private static final int RANGE_COUNT = 96;
    private static final int MARK = 152;
    private static final int RANGES = 204;
    private static final int RANGE_BYTES = 12;
    private static final int BITS = 396;

    /** The first {@code metadata} blocks of the extent are bitmaps and the header. */
    void format(int dataObjectId, int parent, int place, Run extent, int metadata) {
        block.zero(BlockFormat.HEADER_BYTES, block.length())
                .u32(76, 4, -1, 0, metadata)
                .u8(98, 1);
        block.u32(144, parent, place).u32(192, dataObjectId);
        addRange(extent);
        set(0, metadata, FULL);
    }

    int blocks() {
        return block.u32(BLOCKS);
    }

    void addRange(Run extent) {
        block.u32(RANGES + RANGE_BYTES * block.u8(RANGE_COUNT), extent.address(), extent.blocks(), blocks());
        block.u8(RANGE_COUNT, block.u8(RANGE_COUNT) + 1).u32(BLOCKS, blocks() + extent.blocks());
        block.u32(UNFORMATTED_COUNT, block.u32(UNFORMATTED_COUNT) + extent.blocks());
    }

    int indexOf(int address) {
        int at = RANGES;
        while (!new Run(block.u32(at), block.u32(at + 4)).contains(address)) {
            at += RANGE_BYTES;
        }
        return block.u32(at + 8) + address - block.u32(at);
    }

    int state(int index) {
        return (block.u8(BITS + index / 2) >> shift(index)) & 0x0F;
    }

    /** Gives unformatted blocks a state. */
    void set(int first, int count, int state) {
        for (int index = first; index < first + count; index++) {
            block.u8(BITS + index / 2, block.u8(BITS + index / 2) | (state << shift(index)));
        }
        block.u32(UNFORMATTED_COUNT, block.u32(UNFORMATTED_COUNT) - count);
    }

    void setMark(byte[] mark) {
        block.put(MARK, mark);
    }

    private static int shift(int index) {
        return index % 2 == 0 ? 4 : 0;
    }
}
