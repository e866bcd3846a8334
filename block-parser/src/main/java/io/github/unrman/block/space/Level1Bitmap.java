package io.github.unrman.block.space;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.Sector;

/** The state of each block in some ranges of a bitmapped table segment. Source: real 11.2 bitmaps, in 8K blocks. */
public record Level1Bitmap(Block block) {
    public static final int DATA_OBJECT_ID = 192;

    private static final int BITS_PER_BLOCK = 76;
    private static final int UNFORMATTED_COUNT = 84;
    private static final int BLOCK_COUNT = 92;
    private static final int RANGES = 204;
    private static final int RANGE_SIZE = 12;
    private static final int MAX_RANGES = 16;
    private static final int BITMAP = 396;
    private static final int TABLE_BITS = 4;
    private static final int UNFORMATTED = 0;
    private static final int FULL_OR_METADATA = 1;
    private static final int EMPTIEST = 5;

    /** Takes a block's address and whether it is formatted. */
    public interface StateConsumer {
        void accept(int rdba, boolean formatted);
    }

    public static boolean is(Block block) {
        return CacheHeader.type(block) == BlockType.LEVEL_1_BITMAP;
    }

    public int dataObjectId() {
        return block.i32(DATA_OBJECT_ID);
    }

    /** The offsets are known for 8K blocks only, so the bitmap must describe its own block correctly. */
    public void forEachBlock(StateConsumer consumer) {
        int bits = block.i32(BITS_PER_BLOCK);
        Expect.that(bits == TABLE_BITS, "its bitmap is not a table's, by its bits per block", bits);
        requireNoZeroedSector();
        for (int i = 0; i < MAX_RANGES && block.i32(RANGES + RANGE_SIZE * i) != 0; i++) {
            int range = RANGES + RANGE_SIZE * i;
            long length = block.u32(range + 4);
            long index = block.u32(range + 8);
            Expect.that(index + length <= 2L * block.size(), "a range overruns its bitmap", length);
            for (int n = 0; n < length; n++) {
                int rdba = block.i32(range) + n;
                int state = state((int) index + n);
                boolean sound = rdba == CacheHeader.rdba(block) ? state == FULL_OR_METADATA : state <= EMPTIEST;
                Expect.that(sound, "its bitmap holds an impossible state", state);
                consumer.accept(rdba, state != UNFORMATTED);
            }
        }
    }

    /** Equal states cancel in the checksum, and zeros would pass for unformatted blocks. The header counts those. */
    private void requireNoZeroedSector() {
        int blocks = (int) Math.min(block.u32(BLOCK_COUNT), 2L * (block.size() - BITMAP));
        int unformatted = 0;
        boolean zeroed = false;
        for (int index = 0; index < blocks; index++) {
            if (state(index) == UNFORMATTED) {
                unformatted++;
                zeroed = zeroed || Sector.isZeroed(block, BITMAP + index / 2);
            }
        }
        Expect.that(
                !zeroed || unformatted <= block.u32(UNFORMATTED_COUNT),
                "a sector of zeros gives its bitmap more unformatted blocks than it counts",
                unformatted);
    }

    private int state(int index) {
        int pair = block.u8(BITMAP + index / 2);
        return index % 2 == 0 ? pair >>> 4 : pair & 0xF;
    }
}
