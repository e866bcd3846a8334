package io.github.unrman.testdata.backup;

import java.nio.ByteBuffer;

/**
 * How a file's header block is stored.
 *
 * @param number the block number in its address
 */
record StoredHeader(boolean first, int number) {
    static final StoredHeader LAST = new StoredHeader(false, Datafile.HEADER_BLOCK);

    static StoredHeader of(Layout layout, Datafile file, boolean first) {
        int number = layout.get(Axis.HEADER_NUMBER);
        boolean afterLast = number == Axis.AFTER_LAST_BLOCK;
        return new StoredHeader(
                first, afterLast ? (file.lastBlock() + 1) % (1 << BlockFormat.BLOCK_NUMBER_BITS) : number);
    }

    void renumber(ByteBuffer header) {
        int change = Datafile.HEADER_BLOCK ^ number;
        header.putInt(BlockFormat.ADDRESS, header.getInt(BlockFormat.ADDRESS) ^ change);
        if (BlockFormat.hasChecksum(header)) {
            header.putShort(
                    BlockFormat.CHECKSUM, (short) (header.getShort(BlockFormat.CHECKSUM) ^ change ^ change >>> 16));
        }
    }
}
