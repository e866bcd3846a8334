package io.github.unrman.model.batch;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.Remedy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of a batch. Every row has a place, whether null or not. The arrays are reused by the next batch. */
public abstract sealed class ColumnVector permits LongVector, WideDecimalVector, BytesVector, ListVector {
    private final boolean[] nulls;
    private final List<BadValue> badValues = new ArrayList<>();
    private int nullCount;

    ColumnVector(int capacity) {
        nulls = new boolean[capacity];
    }

    public static ColumnVector of(ColumnType type, int capacity) {
        if (type instanceof ColumnType.ListOf) {
            return new ListVector(capacity);
        }
        if (type instanceof ColumnType.Decimal decimal && !decimal.fitsLong()) {
            return new WideDecimalVector(capacity);
        }
        boolean bytes = type == ColumnType.Simple.STRING
                || type == ColumnType.Simple.JSON
                || type == ColumnType.Simple.BYTE_ARRAY;
        return bytes ? new BytesVector(capacity) : new LongVector(capacity);
    }

    public final boolean[] nulls() {
        return nulls;
    }

    public final int nullCount() {
        return nullCount;
    }

    /** Marks a row as null. Call it at most once for a row. */
    public final void setNull(int row) {
        nulls[row] = true;
        nullCount++;
    }

    /** Marks a row as null and bad. */
    public final void setBad(int row, String reason) {
        setBad(row, reason, null);
    }

    /** The same, with what would keep the value. */
    public final void setBad(int row, String reason, @Nullable Remedy remedy) {
        if (!nulls[row]) {
            setNull(row);
        }
        badValues.add(new BadValue(row, reason, remedy));
    }

    public final List<BadValue> badValues() {
        return badValues;
    }

    final void forgetMarks(int fromRow, int toRow) {
        for (int row = fromRow; row < toRow; row++) {
            nullCount -= nulls[row] ? 1 : 0;
            nulls[row] = false;
        }
        badValues.removeIf(bad -> bad.row() >= fromRow);
    }

    /** Forgets all marks, before the vector is filled again. */
    public final void reset() {
        if (nullCount > 0) {
            Arrays.fill(nulls, false);
            nullCount = 0;
            badValues.clear();
        }
    }
}
