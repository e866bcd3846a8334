package io.github.unrman.internal.scan;

import io.github.unrman.Origin;
import io.github.unrman.ScanResult;
import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.scan.TableReader;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A table's rows, read from blocks. */
record TableRows(TablePlan plan, BlockSource blocks) implements RowSource<TablePlan.Tally> {
    @Override
    public Origin origin() {
        return plan.origin();
    }

    @Override
    public List<Column> columns() {
        return plan.stages().columns();
    }

    @Override
    public int splitCount() {
        return plan.splits().size();
    }

    @Override
    public long bytes(int split) {
        return plan.splits().get(split).bytes();
    }

    @Override
    public boolean sequential() {
        return plan.stages().limit() != Long.MAX_VALUE;
    }

    @Override
    public Reader<TablePlan.Tally> newReader(Consumer<ColumnBatch> rows) {
        Stages.Run stages = plan.stages().into(rows);
        TableReader table = plan.scan().reader(blocks, stages);
        return (split, enough) -> {
            Stoppable visitor = new Stoppable(table, () -> stages.atLimit() || enough.getAsBoolean());
            if (!visitor.satisfied()) {
                blocks.scan(plan.splits().get(split), visitor);
            }
            boolean stopped = visitor.satisfied();
            return new TablePlan.Tally(table.finish(), stages.finish(), stopped);
        };
    }

    @Override
    public ScanResult conclude(List<TablePlan.Tally> tallies) {
        return plan.conclude(tallies);
    }

    private record Stoppable(BlockVisitor visitor, BooleanSupplier stop) implements BlockVisitor {
        @Override
        public void block(Datafile file, long number, Block block) {
            visitor.block(file, number, block);
        }

        @Override
        public void damaged(Datafile file, long number, String defect) {
            visitor.damaged(file, number, defect);
        }

        @Override
        public boolean satisfied() {
            return stop.getAsBoolean();
        }
    }
}
