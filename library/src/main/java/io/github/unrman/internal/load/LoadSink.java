package io.github.unrman.internal.load;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.output.TableSink;
import io.github.unrman.live.load.DatabaseLoad;
import io.github.unrman.live.load.Dialect;
import io.github.unrman.live.load.TableLoad;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One table of a load. Its commit only hands it over, as the whole load is one transaction. */
final class LoadSink implements TableSink<Dialect.Rows> {
    /** Small, so that the server starts early and never waits. */
    private static final long PART_BYTES = 4 << 20;

    private final DatabaseLoad load;
    private final Function<TableHeading, TableLoad> opener;
    private final Consumer<Loader.Loaded> done;
    private volatile @Nullable Attempt attempt;
    private boolean open;

    private record Attempt(TableHeading heading, TableLoad table) {}

    LoadSink(DatabaseLoad load, Function<TableHeading, TableLoad> opener, Consumer<Loader.Loaded> done) {
        this.load = load;
        this.opener = opener;
        this.done = done;
    }

    @Override
    public boolean canStartOver() {
        return true;
    }

    @Override
    public void begin(TableHeading heading) {
        attempt = new Attempt(heading, opener.apply(heading));
        open = true;
        // Types that do not go together are refused now, and in an empty table too.
        newEncoder().close();
    }

    @Override
    public OutputFormat.Encoder<Dialect.Rows> newEncoder() {
        return new RowsEncoder(attempt().heading.columns(), attempt().table.columns(), load.dialect());
    }

    @Override
    public long partBytes() {
        return PART_BYTES;
    }

    @Override
    public long size(Dialect.Rows part) {
        return part.bytes();
    }

    @Override
    public void append(Dialect.Rows part, long rows) {
        attempt().table.write(part, rows);
    }

    @Override
    public ScanOutcome commit(ScanOutcome outcome) {
        done.accept(new Loader.Loaded(attempt().heading, attempt().table, outcome));
        open = false;
        return outcome;
    }

    @Override
    public void abort() {
        if (open) {
            open = false;
            load.discard(attempt().table);
        }
    }

    private Attempt attempt() {
        return Objects.requireNonNull(attempt);
    }
}
