package io.github.unrman.testdata.history.change;

import io.github.unrman.testdata.block.IndexBlock;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * An entry of an index leaf.
 *
 * @param value the fixed data that precedes its key, or else the row piece that follows it
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Entry(boolean deleted, int lock, byte[] key, byte[] value) {
    /** Orders keys whose columns are all short. */
    public static int compare(byte[] first, byte[] second) {
        int order = 0;
        for (int at = 0; order == 0 && at < first.length; at += 1 + first[at]) {
            order = Arrays.compareUnsigned(first, at + 1, at + 1 + first[at], second, at + 1, at + 1 + second[at]);
        }
        return order;
    }

    public Entry marked(boolean isDeleted, int itl) {
        return new Entry(isDeleted, itl, key, value);
    }

    public Entry holding(byte[] other) {
        return new Entry(deleted, lock, key, other);
    }

    /** With its flag, its lock and its place in the directory. */
    public int size() {
        return 4 + key.length + value.length;
    }

    public byte[] encode(boolean fixed) {
        return ByteBuffer.allocate(size() - 2)
                .put((byte)
                        ((deleted ? IndexBlock.DELETED : 0) | (fixed || value.length == 0 ? 0 : IndexBlock.HAS_PIECE)))
                .put((byte) lock)
                .put(fixed ? value : key)
                .put(fixed ? key : value)
                .array();
    }
}
