package io.github.unrman;

import io.github.unrman.internal.scan.RowSource;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/** A scan cut into splits that other processes can read, each from its own {@link OracleBackup} of the same files. */
public final class ScanPlan implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What reading one split found out. */
    public static final class Receipt implements Serializable {
        private static final long serialVersionUID = 1L;

        private final TablePlan.Tally tally;

        private Receipt(TablePlan.Tally tally) {
            this.tally = tally;
        }
    }

    private final TablePlan plan;

    ScanPlan(TablePlan plan) {
        this.plan = plan;
    }

    public List<Column> columns() {
        return plan.stages().columns();
    }

    public int splitCount() {
        return plan.splits().size();
    }

    /** Streams one split's rows. Trust them only once {@link #conclude} returns. */
    public Receipt read(OracleBackup backup, int split, Consumer<ColumnBatch> consumer) {
        try (RowSource.Reader<TablePlan.Tally> reader =
                plan.on(backup.session().blocks()).newReader(consumer)) {
            return new Receipt(reader.read(split, () -> false));
        }
    }

    /**
     * Checks that no block was missing and that the rows were committed.
     *
     * @param receipts one for each split
     * @throws Refusal if not
     */
    public ScanResult conclude(List<Receipt> receipts) {
        return plan.conclude(receipts.stream().map(receipt -> receipt.tally).toList());
    }
}
