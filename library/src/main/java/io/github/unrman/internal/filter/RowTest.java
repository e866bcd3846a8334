package io.github.unrman.internal.filter;

import io.github.unrman.model.batch.BadValue;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A condition with no AND, OR or NOT in it.
 *
 * @param columns the places of those that it reads
 * @param ofValues its truth in a batch's row where none of them is NULL; or null if that is UNKNOWN
 * @param trueOfNull whether it is true, rather than UNKNOWN, where one is NULL
 */
record RowTest(int[] columns, @Nullable Function<ColumnBatch, IntPredicate> ofValues, boolean trueOfNull) {
    static final RowTest UNKNOWN = new RowTest(new int[0], null, false);

    static RowTest of(Function<ColumnBatch, IntPredicate> ofValues, int... columns) {
        return new RowTest(columns, ofValues, false);
    }

    static RowTest always(boolean truth) {
        return of(batch -> row -> truth);
    }

    void fill(ColumnBatch batch, boolean wanted, byte[] into) {
        int rows = batch.rowCount();
        if (ofValues == null) {
            Arrays.fill(into, 0, rows, RowVerdicts.NO);
            return;
        }
        boolean nullFits = trueOfNull && wanted;
        Arrays.fill(into, 0, rows, RowVerdicts.YES);
        for (int column : columns) {
            boolean[] nulls = batch.vector(column).nulls();
            for (int row = 0; row < rows; row++) {
                into[row] = nulls[row] ? RowVerdicts.NO : into[row];
            }
        }
        IntPredicate test = ofValues.apply(batch);
        for (int row = 0; row < rows; row++) {
            boolean fits = into[row] == RowVerdicts.NO ? nullFits : test.test(row) == wanted;
            into[row] = fits ? RowVerdicts.YES : RowVerdicts.NO;
        }
        for (int column : columns) {
            for (BadValue bad : batch.vector(column).badValues()) {
                into[bad.row()] = nullFits ? RowVerdicts.YES_IF_NULL : RowVerdicts.NO_IF_NULL;
            }
        }
    }
}
