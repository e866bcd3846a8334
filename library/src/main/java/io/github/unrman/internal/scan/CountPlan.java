package io.github.unrman.internal.scan;

import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.LongVector;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one row of COUNT(*). Reading it takes the counted rows through all workers and checks. */
public final class CountPlan implements TablePlan<Boolean> {
    private static final OracleType COUNT = OracleType.of(OracleType.Kind.NUMBER, 18, 0);

    private final TablePlan<?> rows;
    private final Runner runner;
    private final Request request;
    private volatile @Nullable ScanOutcome counted;

    private CountPlan(TablePlan<?> rows, String name, Runner runner) {
        this.rows = rows;
        this.runner = runner;
        request = Request.over(Options.NONE, List.of(new Column(name, COUNT, ColumnType.Simple.INT64)), List.of());
    }

    /** What the user gets of a plan: its rows, or their count if the query asks for that. */
    public static TablePlan<?> resultOf(TablePlan<?> plan, Runner runner) {
        String name = plan.request().countName();
        return name == null ? plan : new CountPlan(plan, name, runner);
    }

    @Override
    public TableHeading heading() {
        return new TableHeading(rows.heading().origin(), decoded(), null);
    }

    @Override
    public Request request() {
        return request;
    }

    @Override
    public ScanOutcome.RowState state() {
        return rows.state();
    }

    @Override
    public List<Boolean> splits() {
        return List.of(true);
    }

    @Override
    public Reader<Boolean> newReader(Consumer<ColumnBatch> consumer) {
        return (split, enough) -> {
            ScanOutcome outcome = runner.check(rows);
            counted = outcome;
            ColumnBatch batch = new ColumnBatch(decoded(), 1);
            batch.start(1);
            ((LongVector) batch.vector(0)).values()[0] = outcome.rows();
            consumer.accept(batch);
            return new SplitCounts(1, 0, new long[0], null, false);
        };
    }

    @Override
    public ScanOutcome conclude(List<SplitCounts> splits) {
        return Objects.requireNonNull(counted).with(1, List.of());
    }
}
