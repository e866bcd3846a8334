package io.github.unrman.decoder.compression;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import java.util.Arrays;
import java.util.BitSet;

/** The order in which a compressed block stores its columns. */
final class Permutation {
    private static final int FIXED_HEADER_END = DataHeader.SIZE + 8;

    private Permutation() {}

    /**
     * Finds the array that ends the compression header, one byte a column and perhaps one of padding. The flag that
     * announces it is at an unknown place, so the array must show itself by holding each number once.
     *
     * @return an empty array if there is none
     */
    static int[] find(DataHeader header, int columns) {
        int end = header.tableDirectory();
        int longest = Math.min(end - header.base() - FIXED_HEADER_END, RowPiece.MAX_COLUMNS + 1);
        for (int span = longest; span >= Math.max(columns, 2); span--) {
            for (int count = span; count >= Math.max(Math.max(span - 1, columns), 2); count--) {
                int[] found = read(header.block(), end - span, count);
                if (found.length > 0 && (end - span - header.base()) % 2 == 0) {
                    return found;
                }
            }
        }
        return new int[0];
    }

    static int[] inverse(int[] permutation) {
        int[] inverse = new int[permutation.length];
        for (int i = 0; i < permutation.length; i++) {
            inverse[permutation[i]] = i;
        }
        return inverse;
    }

    private static int[] read(Block block, int at, int count) {
        BitSet seen = new BitSet();
        for (int i = 0; i < count; i++) {
            int number = block.u8(at + i);
            if (number >= count || seen.get(number)) {
                return new int[0];
            }
            seen.set(number);
        }
        int[] permutation = new int[count];
        Arrays.setAll(permutation, i -> block.u8(at + i));
        return permutation;
    }
}
