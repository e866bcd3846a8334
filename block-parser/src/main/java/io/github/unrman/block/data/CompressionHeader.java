package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import java.util.BitSet;

/**
 * What lies between the data header and the table directory of a block of basic or OLTP compression. Source: published
 * dumps, and files that an independent unloader reads as intended.
 *
 * @param multiColumnSymbols how many symbols stand for several columns (mec); they come first
 * @param hasFcls whether it has fcls entries, in which case each row has a fourth header byte
 * @param permutation the place at which each table column is stored (perm); later columns follow in order
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record CompressionHeader(int multiColumnSymbols, boolean hasFcls, int[] permutation) {
    static final int FIXED_SIZE = 8;

    // From the start of the data header.
    private static final int MULTI_COLUMN_SYMBOLS = 16;
    private static final int FCLS_COUNT = 19;
    private static final int PERMUTATION_LENGTH = 20;
    private static final int FCLS = DataHeader.SIZE + FIXED_SIZE;

    public static CompressionHeader read(DataHeader header) {
        Block block = header.block();
        int fclsCount = block.u8(header.base() + FCLS_COUNT);
        int start = header.base() + FCLS + 2 * fclsCount;
        int[] permutation = new int[block.u8(header.base() + PERMUTATION_LENGTH)];
        int padding = header.tableDirectory() - start - permutation.length;
        Expect.that(padding == 0 || padding == 1, "its compression header does not add up", padding);
        BitSet taken = new BitSet();
        for (int column = 0; column < permutation.length; column++) {
            int place = block.u8(start + column);
            Expect.that(place < permutation.length && !taken.get(place), "its column order is no permutation", place);
            taken.set(place);
            permutation[column] = place;
        }
        return new CompressionHeader(block.u16(header.base() + MULTI_COLUMN_SYMBOLS), fclsCount > 0, permutation);
    }

    /** Where a table column is among a row's stored ones. */
    public int placeOf(int column) {
        return column < permutation.length ? permutation[column] : column;
    }
}
