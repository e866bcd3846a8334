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

    // The list holds as long as the two counts that it was made for.
    private int[] presentRows = new int[0];
    private int listedRows = -1;
    private int listedNulls;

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
                || type == ColumnType.Simple.BYTE_ARRAY
                || type instanceof ColumnType.Geometry
                || !type.members().isEmpty();
        return bytes ? new BytesVector(capacity) : new LongVector(capacity);
    }

    public final boolean[] nulls() {
        return nulls;
    }

    public final int nullCount() {
        return nullCount;
    }

    /** The rows that are not null, in order, of a vector that holds so many. Only read it. */
    public final int[] presentRows(int rows) {
        if (listedRows != rows || listedNulls != nullCount) {
            int[] present = startList(rows);
            for (int row = 0, count = 0; row < rows; row++) {
                present[count] = row;
                count += nulls[row] ? 0 : 1;
            }
        }
        return presentRows;
    }

    private int[] startList(int rows) {
        if (presentRows.length == 0) {
            presentRows = new int[nulls.length];
        }
        listedRows = rows;
        listedNulls = nullCount;
        return presentRows;
    }

    /** Moves the first values, of which none is null, to these ascending places, and makes the other rows null. */
    public final void spread(int[] places, int count, int rows) {
        Arrays.fill(nulls, 0, rows, true);
        for (int i = 0; i < count; i++) {
            nulls[places[i]] = false;
        }
        nullCount = rows - count;
        System.arraycopy(places, 0, startList(rows), 0, count);
        spreadValues(places, count, rows);
    }

    abstract void spreadValues(int[] places, int count, int rows);

    static void spread(long[] values, int[] places, int count) {
        for (int i = count - 1; i >= 0; i--) {
            values[places[i]] = values[i];
        }
    }

    final void spreadOffsets(int[] offsets, int count, int rows) {
        int row = rows;
        for (int left = count; left > 0; row--) {
            offsets[row] = offsets[left];
            left -= nulls[row - 1] ? 0 : 1;
        }
        Arrays.fill(offsets, 1, row + 1, 0);
    }

    /** Marks a row as null. Call it at most once for a row. */
    public final void setNull(int row) {
        nulls[row] = true;
        nullCount++;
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
        listedRows = -1;
        for (int row = fromRow; row < toRow; row++) {
            nullCount -= nulls[row] ? 1 : 0;
            nulls[row] = false;
        }
        badValues.removeIf(bad -> bad.row() >= fromRow);
    }

    /** Forgets all marks, before the vector is filled again. */
    public final void reset() {
        listedRows = -1;
        if (nullCount > 0) {
            Arrays.fill(nulls, false);
            nullCount = 0;
            badValues.clear();
        }
    }
}
