package io.github.unrman.internal.scan;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.internal.filter.RowFilter;
import io.github.unrman.internal.query.Condition;
import io.github.unrman.model.Column;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.batch.BadValue;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that happens to decoded batches. Bad values are judged last, since one counts only in a row that is given out.
 *
 * @param input the decoded columns
 * @param where which of their rows go on to the stages, or null for all
 * @param limit the most rows that one {@link Run} gives
 */
public record Stages(
        List<Column> input, @Nullable Condition where, List<BatchStage> stages, long limit, boolean badValuesAsNull)
        implements Serializable {

    /** The columns that come out. */
    public List<Column> columns() {
        List<Column> columns = input;
        for (BatchStage stage : stages) {
            columns = stage.columns(columns);
        }
        return columns;
    }

    public Run into(Consumer<ColumnBatch> consumer) {
        return new Run(this, consumer);
    }

    /** The totals of the columns that had any, in the order of the columns. */
    public Map<String, Long> badValues(List<SplitCounts> splits) {
        Map<String, Long> totals = new LinkedHashMap<>();
        List<String> names = countedNames();
        for (int i = 0; i < names.size(); i++) {
            for (SplitCounts counts : splits) {
                if (counts.badValues().length > 0 && counts.badValues()[i] > 0) {
                    totals.merge(names.get(i), counts.badValues()[i], Long::sum);
                }
            }
        }
        return totals;
    }

    /** The columns that come out, and then those that go in, whose bad values may have decided a row's fate. */
    private List<String> countedNames() {
        return Stream.concat(
                        columns().stream().map(Column::name),
                        input.stream().map(column -> column.name() + " in the WHERE"))
                .toList();
    }

    /** The stages at work, on one thread. */
    public static final class Run implements Consumer<ColumnBatch> {
        private static final long[] NO_BAD_VALUES = {};

        private final Stages plan;
        private final List<UnaryOperator<ColumnBatch>> steps = new ArrayList<>();
        private final Consumer<ColumnBatch> consumer;
        private final @Nullable RowFilter filter;
        private final List<String> countedNames;
        private long rowsLeft;
        private long rows;
        private long rowsInDoubt;
        private long[] badValues = NO_BAD_VALUES;

        private Run(Stages plan, Consumer<ColumnBatch> consumer) {
            this.plan = plan;
            filter = plan.where() == null ? null : new RowFilter(plan.where(), plan.input());
            countedNames = plan.countedNames();
            rowsLeft = plan.limit();
            this.consumer = consumer;
            List<Column> columns = plan.input();
            for (BatchStage stage : plan.stages()) {
                steps.add(stage.start(columns));
                columns = stage.columns(columns);
            }
        }

        @Override
        public void accept(ColumnBatch decoded) {
            if (filter != null) {
                int firstInput = countedNames.size() - plan.input().size();
                filter.apply(decoded, rowsLeft, (bad, column) -> count(decoded, column, bad, firstInput + column));
            }
            ColumnBatch batch = decoded;
            for (UnaryOperator<ColumnBatch> step : steps) {
                batch = step.apply(batch);
            }
            if (batch.rowCount() > rowsLeft) {
                batch.truncate((int) rowsLeft);
            }
            rowsLeft -= batch.rowCount();
            rows += batch.rowCount();
            judge(batch);
            if (batch.rowCount() > 0) {
                consumer.accept(batch);
            }
        }

        public boolean atLimit() {
            return rowsLeft == 0;
        }

        /** Ends a split; the next starts from nothing. */
        public SplitCounts finish() {
            SplitCounts counts = new SplitCounts(rows, rowsInDoubt, badValues, null, false);
            rows = 0;
            rowsInDoubt = 0;
            badValues = NO_BAD_VALUES;
            return counts;
        }

        private void judge(ColumnBatch batch) {
            boolean[] inDoubt = batch.inDoubt();
            for (int row = 0; row < batch.rowCount(); row++) {
                rowsInDoubt += inDoubt[row] ? 1 : 0;
            }
            for (int column = 0; column < batch.columns().size(); column++) {
                for (BadValue bad : batch.vector(column).badValues()) {
                    count(batch, column, bad, column);
                }
            }
        }

        private void count(ColumnBatch batch, int column, BadValue bad, int counter) {
            if (!plan.badValuesAsNull()) {
                String name = Identifiers.quote(batch.columns().get(column).name());
                throw Refusal.of(
                        Reason.BAD_VALUE,
                        "column " + name + ", ROWID " + batch.rowId(bad.row()) + ": " + bad.reason(),
                        Stream.of(bad.remedy(), Remedy.use(Setting.BAD_VALUES_AS_NULL, "to write such values as null"))
                                .filter(Objects::nonNull)
                                .toArray(Remedy[]::new));
            }
            if (badValues.length == 0) {
                badValues = new long[countedNames.size()];
            }
            badValues[counter]++;
        }
    }
}
