package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Decides which blocks of a datafile a backup reads, and which of those it stores. */
final class BlockChoice {
    private static final int NEVER_USED = 0x00;
    private static final int SPACE_HEADER = 0x1D;
    private static final int SPACE_BITMAP = 0x1E;
    private static final int SPACE_HEADER_BLOCK = 2;
    private static final int BLOCKS_PER_BIT = 24;
    private static final int FIRST_COVERED = 24;
    private static final int BITS = 56;
    private static final int BYTES_OUTSIDE_BITMAP = 256;

    private final Map<Path, BitSet> skipped = new HashMap<>();
    private boolean allocatedOnly;

    void skip(Path file, int from, int to) {
        skipped.computeIfAbsent(file, unused -> new BitSet()).set(from, to);
    }

    void allocatedOnly() {
        allocatedOnly = true;
    }

    /** The blocks after the header that are worth reading. */
    BitSet candidates(Datafile datafile, BlockFile file) throws IOException {
        BitSet blocks = new BitSet();
        blocks.set(Datafile.HEADER_BLOCK + 1, datafile.lastBlock() + 1);
        blocks.andNot(skipped.getOrDefault(datafile.path(), new BitSet()));
        // Java cannot ask where a sparse file's holes are, and reading 32 GB of them takes too long.
        if (allocatedOnly || datafile.needsAllAddressBits()) {
            clearUnallocated(file, blocks);
        }
        return blocks;
    }

    /** The blocks after the header that have been used, and changed at or after the given SCN. */
    BitSet stored(Datafile datafile, long sinceScn, boolean emptyBitmaps) throws IOException {
        try (BlockFile file = new BlockFile(datafile.path())) {
            BitSet candidates = candidates(datafile, file);
            BitSet stored = new BitSet();
            ByteBuffer block = file.format().allocate();
            for (int number = candidates.nextSetBit(0); number >= 0; number = candidates.nextSetBit(number + 1)) {
                file.read(number, block);
                if (BlockFormat.type(block) != NEVER_USED
                        && BlockFormat.scn(block) >= sinceScn
                        && (emptyBitmaps || !isEmptyBitmap(block))) {
                    stored.set(number);
                }
            }
            return stored;
        }
    }

    private static boolean isEmptyBitmap(ByteBuffer block) {
        return BlockFormat.type(block) == SPACE_BITMAP
                && BitSet.valueOf(block.slice(BITS, block.capacity() - BYTES_OUTSIDE_BITMAP))
                        .isEmpty();
    }

    private static void clearUnallocated(BlockFile file, BitSet blocks) throws IOException {
        ByteBuffer header = file.read(SPACE_HEADER_BLOCK);
        if (BlockFormat.type(header) != SPACE_HEADER) {
            return;
        }
        long unit = header.getInt(BLOCKS_PER_BIT);
        long end = file.lastBlock() + 1L;
        int bitmapBytes = file.format().size() - BYTES_OUTSIDE_BITMAP;
        for (int number = SPACE_HEADER_BLOCK + 1; number < end; number++) {
            ByteBuffer bitmap = file.read(number);
            if (BlockFormat.type(bitmap) != SPACE_BITMAP) {
                return;
            }
            long first = Integer.toUnsignedLong(bitmap.getInt(FIRST_COVERED));
            BitSet allocated = BitSet.valueOf(bitmap.slice(BITS, bitmapBytes));
            for (int bit = 0; bit < bitmapBytes * Byte.SIZE && first + bit * unit < end; bit++) {
                if (!allocated.get(bit)) {
                    blocks.clear((int) (first + bit * unit), (int) Math.min(end, first + (bit + 1) * unit));
                }
            }
        }
    }
}
