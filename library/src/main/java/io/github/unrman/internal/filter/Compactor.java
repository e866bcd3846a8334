package io.github.unrman.internal.filter;

import io.github.unrman.model.batch.BadValue;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Moves the rows that are kept to the front of their batch. */
final class Compactor {
    private final List<BadValue> badValues = new ArrayList<>();
    private boolean[] nulls = {};

    /** The rows are in ascending order. */
    void keep(ColumnBatch batch, int[] rows, int count) {
        for (int column = 0; column < batch.columns().size(); column++) {
            moveValues(batch.vector(column), rows, count);
            moveMarks(batch.vector(column), rows, count);
        }
        move(batch.rowAddresses(), rows, count);
        for (int i = 0; i < count; i++) {
            batch.dataObjectIds()[i] = batch.dataObjectIds()[rows[i]];
            batch.inDoubt()[i] = batch.inDoubt()[rows[i]];
        }
        batch.truncate(count);
    }

    private static void moveValues(ColumnVector vector, int[] rows, int count) {
        if (vector instanceof LongVector longs) {
            move(longs.values(), rows, count);
        } else if (vector instanceof WideDecimalVector wide) {
            move(wide.high(), rows, count);
            move(wide.low(), rows, count);
        } else if (vector instanceof BytesVector bytes) {
            moveSpans(bytes.data(), bytes.offsets(), rows, count);
        } else if (vector instanceof ListVector list) {
            moveSpans(list.elements(), list.offsets(), rows, count);
        }
    }

    private static void move(long[] values, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = values[rows[i]];
        }
    }

    private static void moveSpans(Object array, int[] offsets, int[] rows, int count) {
        int end = 0;
        for (int i = 0; i < count; i++) {
            int start = offsets[rows[i]];
            int length = offsets[rows[i] + 1] - start;
            System.arraycopy(array, start, array, end, length);
            offsets[i] = end;
            end += length;
        }
        offsets[count] = end;
    }

    private void moveMarks(ColumnVector vector, int[] rows, int count) {
        if (vector.nullCount() == 0) {
            return;
        }
        if (nulls.length < count) {
            nulls = new boolean[rows.length];
        }
        for (int i = 0; i < count; i++) {
            nulls[i] = vector.nulls()[rows[i]];
        }
        badValues.clear();
        badValues.addAll(vector.badValues());
        vector.reset();
        for (int i = 0; i < count; i++) {
            if (nulls[i]) {
                vector.setNull(i);
            }
        }
        for (BadValue bad : badValues) {
            int place = Arrays.binarySearch(rows, 0, count, bad.row());
            if (place >= 0) {
                vector.setBad(place, bad.reason(), bad.remedy());
            }
        }
    }
}
