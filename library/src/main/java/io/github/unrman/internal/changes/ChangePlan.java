package io.github.unrman.internal.changes;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.scan.Request;
import io.github.unrman.internal.scan.SplitCounts;
import io.github.unrman.internal.scan.Stages;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.redo.change.ChangeScan;
import java.util.List;
import java.util.function.Consumer;

/** A table's changes as rows. They are one split, which is the first SCN, since their order matters. */
record ChangePlan(
        TableHeading heading, ChangeScan scan, ChangeColumns layout, Request request, long first, Checkpoint last)
        implements TablePlan<Long> {

    @Override
    public List<Long> splits() {
        return List.of(first);
    }

    @Override
    public Reader<Long> newReader(Consumer<ColumnBatch> rows) {
        Stages.Run run = request.stages().into(rows);
        return (from, enough) -> {
            try {
                layout.read(scan, from, run);
            } catch (Refusal e) {
                throw e.kind() == Refusal.Kind.INPUT ? e.about(heading.origin().toString()) : e;
            }
            return run.finish();
        };
    }

    @Override
    public ScanOutcome conclude(List<SplitCounts> splits) {
        return request.exact(heading.origin(), last, first, splits);
    }
}
