package io.github.unrman.internal.filter;

import io.github.unrman.internal.query.Calculation;
import io.github.unrman.internal.query.Condition;
import io.github.unrman.internal.query.Operand;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.BadValue;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Keeps the rows of which a WHERE is true. An instance serves one thread. */
public final class RowFilter {
    private final List<Calculation> values;
    private final List<Column> tested;
    private final RowVerdicts truths;
    private final int[] inspected;
    private final Compactor compactor = new Compactor();
    private int[] kept = {};
    private byte[] fates = {};

    public RowFilter(Condition where, List<Column> columns) {
        List<Operand.Variable> variables = where.variables().distinct().toList();
        values = variables.stream()
                .map(variable -> new Calculation(variable, columns))
                .toList();
        tested = values.stream().map(Calculation::column).toList();
        truths = RowVerdicts.of(where, true, new RowTests(variables, tested));
        List<String> names = columns.stream().map(Column::name).toList();
        inspected = where.columns().distinct().mapToInt(names::indexOf).toArray();
    }

    /** Refuses a condition that cannot be evaluated on these columns. */
    public static void check(Condition where, List<Column> columns) {
        RowFilter unused = new RowFilter(where, columns);
    }

    /**
     * Drops rows from the batch. Rows past the first {@code most} that are kept are not judged.
     *
     * @param deciders is told of the bad values, with their columns, in each row whose fate hangs on one. If it returns,
     *     they count as NULL
     */
    public void apply(ColumnBatch batch, long most, ObjIntConsumer<BadValue> deciders) {
        if (kept.length < batch.rowCount()) {
            kept = new int[batch.capacity()];
            fates = new byte[batch.capacity()];
        }
        truths.fill(
                batch.view(tested, values.stream().map(value -> value.of(batch)).toList()), fates);
        int count = 0;
        int judged = 0;
        for (; judged < batch.rowCount() && count < most; judged++) {
            kept[count] = judged;
            count += fates[judged] >= RowVerdicts.YES_IF_NULL ? 1 : 0;
        }
        for (int column : inspected) {
            for (BadValue bad : batch.vector(column).badValues()) {
                if (bad.row() < judged && fates[bad.row()] != RowVerdicts.NO && fates[bad.row()] != RowVerdicts.YES) {
                    deciders.accept(bad, column);
                }
            }
        }
        if (count < batch.rowCount()) {
            compactor.keep(batch, kept, count);
        }
    }
}
