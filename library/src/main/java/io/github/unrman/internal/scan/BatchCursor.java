package io.github.unrman.internal.scan;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets a caller pull a plan's batches, with no thread: it reads a split at a time into a {@link BatchSpool}. */
public final class BatchCursor<S> implements AutoCloseable {
    private static final int MAX_MEMORY_BYTES = 64 << 20;

    private final TablePlan<S> plan;
    private final boolean exact;
    private final Iterator<S> splits;
    private final BatchSpool spool;
    private final TablePlan.Reader<S> reader;
    private final Destination.@Nullable LobFiles lobs;
    private final List<SplitCounts> counts = new ArrayList<>();
    private boolean doubted;
    private @Nullable ScanOutcome outcome;
    private @Nullable RuntimeException failure;

    public BatchCursor(TablePlan<S> plan) {
        this.plan = plan;
        exact = plan.state() == ScanOutcome.RowState.EXACT;
        splits = plan.splits().iterator();
        spool = new BatchSpool(plan.heading().columns(), MAX_MEMORY_BYTES);
        lobs = plan.lobs();
        if (lobs != null) {
            lobs.begin();
        }
        reader = plan.newReader(spool::add);
    }

    /** Null once the rows have all come and have been shown to be right. */
    public @Nullable ColumnBatch next() {
        if (failure != null) {
            throw failure;
        }
        try {
            while (spool.isEmpty() && outcome == null) {
                advance();
            }
            return spool.poll();
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    public @Nullable ScanOutcome outcome() {
        return outcome;
    }

    @Override
    public void close() {
        failure = new IllegalStateException("the reader is closed");
        try (spool;
                reader) {
            if (lobs != null) {
                lobs.abort();
            }
        }
    }

    private void advance() {
        if (splits.hasNext()) {
            SplitCounts split = reader.read(splits.next(), () -> false);
            counts.add(split);
            // The rows will be refused at their end, which a caller that needs only a few may never ask for.
            doubted |= exact && split.rowsInDoubt() > 0;
            if (doubted) {
                spool.close();
            }
            return;
        }
        ScanOutcome checked = plan.conclude(counts);
        if (doubted) {
            throw Refusal.unsettled(plan.heading().origin() + ": some rows cannot be shown to be committed");
        }
        if (lobs != null) {
            lobs.commit();
        }
        outcome = checked;
    }
}
