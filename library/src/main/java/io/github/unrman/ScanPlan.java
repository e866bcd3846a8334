package io.github.unrman;

import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.internal.output.ConsumerSink;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.SharedPlan;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/**
 * A scan cut into splits that other processes can read, each from its own {@link OracleBackup} of the same files. Every
 * split checks its own blocks, so the table is whole once all have been read.
 */
public final class ScanPlan implements Serializable {
    private static final long serialVersionUID = 2L;

    private final SharedPlan plan;

    ScanPlan(SharedPlan plan) {
        this.plan = plan;
    }

    /** The columns of its batches. */
    public List<Column> columns() {
        return plan.recipe().heading().columns();
    }

    /** At least one, even for an empty table. */
    public int splitCount() {
        return plan.shares().size();
    }

    /** The size of all the table's blocks. */
    public long bytes() {
        return plan.shares().stream().mapToLong(TableScan::bytes).sum();
    }

    /**
     * Streams one split's rows. Trust them only once this returns.
     *
     * @throws Refusal if a block is missing or the rows cannot be shown to be committed
     */
    public ScanResult read(OracleBackup backup, int split, Consumer<ColumnBatch> consumer) {
        Repository repository = backup.repository();
        return ScanResult.of(repository.runner().run(plan.share(repository, split), new ConsumerSink(null, consumer)));
    }

    /** Lets the caller pull one split's batches. */
    public BatchReader reader(OracleBackup backup, int split) {
        return new BatchReader(plan.share(backup.repository(), split));
    }
}
