package io.github.unrman;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/**
 * A scan cut into splits that other processes can read, each from its own {@link OracleBackup} of the same files. Every
 * split checks its own blocks, so the table is whole once all have been read.
 */
public final class ScanPlan implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TablePlan plan;
    private final List<TableScan> shares;

    ScanPlan(TablePlan plan, long splitBytes) {
        this.plan = plan;
        shares = plan.scan().shares(splitBytes);
    }

    /** The columns of its batches. */
    public List<Column> columns() {
        return plan.stages().columns();
    }

    /** At least one, even for an empty table. */
    public int splitCount() {
        return shares.size();
    }

    /** The size of all the table's blocks. */
    public long bytes() {
        return plan.scan().bytes();
    }

    /**
     * Streams one split's rows. Trust them only once this returns.
     *
     * @throws io.github.unrman.model.Refusal if a block is missing or the rows cannot be shown to be committed
     */
    public ScanResult read(OracleBackup backup, int split, Consumer<ColumnBatch> consumer) {
        BlockSource blocks = backup.session().blocks();
        return Scan.stream(plan.with(shares.get(split), blocks).on(blocks), consumer);
    }
}
