package io.github.unrman.internal.redo;

import io.github.unrman.Origin;
import io.github.unrman.ScanResult;
import io.github.unrman.block.Checkpoint;
import io.github.unrman.internal.scan.RowSource;
import io.github.unrman.internal.scan.Stages;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.redo.change.ChangeScan;
import java.util.List;
import java.util.function.Consumer;

/** A table's changes as rows. They are one split, since their order matters. */
public record ChangeRows(
        Origin origin,
        ChangeScan scan,
        ChangeColumns layout,
        Stages stages,
        long first,
        Checkpoint last,
        List<String> notes)
        implements RowSource<Stages.Tally> {
    @Override
    public List<Column> columns() {
        return stages.columns();
    }

    @Override
    public int splitCount() {
        return 1;
    }

    @Override
    public long bytes(int split) {
        return 0;
    }

    @Override
    public boolean sequential() {
        return true;
    }

    @Override
    public Reader<Stages.Tally> newReader(Consumer<ColumnBatch> rows) {
        Stages.Run run = stages.into(rows);
        return (split, enough) -> {
            try {
                layout.read(scan, first, run);
            } catch (Refusal e) {
                throw e.kind() == Refusal.Kind.INPUT ? e.about(origin.toString()) : e;
            }
            return run.finish();
        };
    }

    @Override
    public ScanResult conclude(List<Stages.Tally> tallies) {
        return new ScanResult(
                origin,
                tallies.get(0).rows(),
                last.scn(),
                last.time(),
                ScanResult.State.EXACT,
                0,
                List.of(),
                stages.badValues(tallies),
                notes);
    }
}
