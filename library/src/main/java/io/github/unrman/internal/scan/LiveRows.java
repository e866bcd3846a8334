package io.github.unrman.internal.scan;

import io.github.unrman.Origin;
import io.github.unrman.ScanResult;
import io.github.unrman.live.LiveTable;
import io.github.unrman.live.RangeReader;
import io.github.unrman.live.RowRange;
import io.github.unrman.live.Server;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows, read from a running database. Each reader has its own session, and all read as of one SCN.
 *
 * @param where SQL for the server, or null
 */
public record LiveRows(
        Origin origin,
        Server server,
        LiveTable table,
        List<RowRange> ranges,
        @Nullable String where,
        Stages stages,
        List<String> notes)
        implements RowSource<Stages.Tally> {
    @Override
    public List<Column> columns() {
        return stages.columns();
    }

    @Override
    public int splitCount() {
        return ranges.size();
    }

    @Override
    public long bytes(int split) {
        return ranges.get(split).bytes();
    }

    @Override
    public boolean sequential() {
        return ranges.size() == 1;
    }

    @Override
    public Reader<Stages.Tally> newReader(Consumer<ColumnBatch> rows) {
        Stages.Run run = stages.into(rows);
        RangeReader reader = new RangeReader(server, table, stages.input());
        return new Reader<>() {
            @Override
            public Stages.Tally read(int split, BooleanSupplier enough) {
                try {
                    reader.read(ranges.get(split), where, stages.limit(), run, enough);
                    return run.finish();
                } catch (Refusal e) {
                    throw e.about(origin.toString());
                }
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }

    @Override
    public ScanResult conclude(List<Stages.Tally> tallies) {
        long rows = tallies.stream().mapToLong(Stages.Tally::rows).sum();
        return new ScanResult(
                origin,
                rows,
                table.scn(),
                table.time(),
                ScanResult.State.EXACT,
                0,
                List.of(),
                stages.badValues(tallies),
                notes);
    }
}
