package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.model.Refusal;

/** Reads splits of a {@link TableScan} on one thread. */
public record TableReader(TableName table, RowScanner scanner) implements BlockVisitor {

    /** Blocks that are not the table's are passed over, so that one pass can serve many tables. */
    @Override
    public void block(Datafile file, long number, Block block) {
        try {
            scanner.block(file, number, block);
        } catch (Refusal e) {
            throw named(e);
        }
    }

    @Override
    public void damaged(Datafile file, long number, String defect) {
        try {
            scanner.damaged(file, number, defect);
        } catch (Refusal e) {
            throw named(e);
        }
    }

    /** Passes on the split's last rows and gives its counts. The reader can then serve another split. */
    public ScanCounts finish() {
        try {
            return scanner.finish();
        } catch (Refusal e) {
            throw named(e);
        }
    }

    private Refusal named(Refusal refusal) {
        return refusal.kind() == Refusal.Kind.INPUT ? refusal.about(table.toString()) : refusal;
    }
}
