package io.github.unrman.testdata.database;

import java.util.Arrays;
import java.util.Objects;

/** Where the first rows of a segment went. Later ones are forgotten, so that any table fits a small heap. */
final class RowLocations {
    private static final int MOST_ROWS = 1_000_000;

    private long[] addresses = {};
    private int count;

    void set(long row, long address) {
        if (row < MOST_ROWS) {
            if (row >= addresses.length) {
                addresses = Arrays.copyOf(addresses, (int) (2 * row + 1));
            }
            addresses[(int) row] = address;
            count = Math.max(count, (int) row + 1);
        }
    }

    long get(long row) {
        return addresses[(int) Objects.checkIndex(row, count)];
    }
}
