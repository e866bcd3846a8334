package io.github.unrman.internal.sync;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import io.github.unrman.decoder.scan.RowDigest;
import io.github.unrman.decoder.scan.ScanCounts;
import io.github.unrman.decoder.scan.Standing;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.scan.Request;
import io.github.unrman.internal.scan.SplitCounts;
import io.github.unrman.internal.scan.Stages;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reading of the rows that start in one range of blocks, which sums them up. The checks need all ranges, so they are
 * left to the caller.
 */
final class RangePlan implements TablePlan<Split> {
    /** A split becomes a row group, and a range of the usual size has three. */
    private static final long SPLIT_BYTES = 22L << 20;

    private final BlockPlan table;
    private final TableScan scan;
    private final long[] keys;
    private final boolean decodes;
    private final List<RowDigest.Sum> sums = Collections.synchronizedList(new ArrayList<>());
    private final List<Witness> witnesses = Collections.synchronizedList(new ArrayList<>());

    RangePlan(BlockPlan table, TableScan scan, long[] keys, boolean decodes) {
        this.table = table;
        this.scan = scan;
        this.keys = keys;
        this.decodes = decodes;
    }

    long digest() {
        return sums.stream().mapToLong(RowDigest.Sum::digest).sum();
    }

    Standing standing() {
        return sums.stream().map(RowDigest.Sum::standing).reduce(Standing.SETTLED, Standing::or);
    }

    Optional<Witness> witness() {
        return witnesses.stream().max(Witness.BY_SCN);
    }

    Stream<ScanCounts> counts() {
        return sums.stream().map(RowDigest.Sum::counts);
    }

    @Override
    public TableHeading heading() {
        return table.heading();
    }

    @Override
    public List<Split> splits() {
        return table.blocks().splits(scan.ranges(), SPLIT_BYTES);
    }

    @Override
    public long bytes(Split split) {
        return split.bytes();
    }

    @Override
    public Request request() {
        return table.request();
    }

    @Override
    public Reader<Split> newReader(Consumer<ColumnBatch> rows) {
        Stages.Run stages = request().stages().into(rows);
        RowDigest digest = new RowDigest(scan, table.source(), keys, decodes ? stages : null);
        return (split, enough) -> {
            Witnessing visitor = new Witnessing(digest);
            table.blocks().scan(split, visitor);
            Optional.ofNullable(visitor.newest).ifPresent(witnesses::add);
            sums.add(digest.finish());
            return stages.finish();
        };
    }

    @Override
    public ScanOutcome conclude(List<SplitCounts> splits) {
        ScanOutcome outcome = request().exact(heading().origin(), scan.checkpoint(), null, splits);
        return outcome.with(outcome.rows(), table.notes());
    }

    private static final class Witnessing implements BlockVisitor {
        private final BlockVisitor rows;
        private @Nullable Witness newest;

        Witnessing(BlockVisitor rows) {
            this.rows = rows;
        }

        @Override
        public void block(Datafile file, long number, Block block) {
            if (newest == null || CacheHeader.scn(block) > newest.scn()) {
                newest = new Witness(file.number(), number, CacheHeader.scn(block));
            }
            rows.block(file, number, block);
        }

        @Override
        public void damaged(Datafile file, long number, String defect) {
            rows.damaged(file, number, defect);
        }
    }
}
