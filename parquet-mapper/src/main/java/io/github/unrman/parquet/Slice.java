package io.github.unrman.parquet;

import io.github.unrman.model.batch.ColumnVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A range of a vector's rows, of which {@code count} are not null.
 *
 * @param present lists those from its place {@code first}, unless the vector has no nulls
 */
record Slice(ColumnVector vector, int from, int to, int @Nullable [] present, int first, int count) {
    static Slice of(ColumnVector vector, int rows, int from, int to) {
        if (vector.nullCount() == 0) {
            return new Slice(vector, from, to, null, from, to - from);
        }
        int[] present = vector.presentRows(rows);
        int listed = rows - vector.nullCount();
        int first = from == 0 ? 0 : place(present, listed, from);
        int end = to == rows ? listed : place(present, listed, to);
        return new Slice(vector, from, to, present, first, end - first);
    }

    private static int place(int[] present, int listed, int row) {
        int found = Arrays.binarySearch(present, 0, listed, row);
        return found < 0 ? ~found : found;
    }

    /** Copies what the rows that are not null have in one of the vector's arrays. */
    void copy(long[] source, long[] target, int at) {
        if (present == null) {
            System.arraycopy(source, from, target, at, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            target[at + i] = source[present[first + i]];
        }
    }
}
