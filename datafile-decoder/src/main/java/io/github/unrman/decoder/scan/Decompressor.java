package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.compression.ColumnOrder;
import io.github.unrman.decoder.compression.CompressedBlock;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.Claim;
import io.github.unrman.decoder.segment.ClaimIndex;
import io.github.unrman.model.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Expands compressed blocks. Their column permutations can be read in two ways, and Oracle means the same in every
 * block, so the first block whose column types rule one out decides for all.
 */
final class Decompressor {
    private static final int SEARCHED_BLOCKS = 1024;

    private final RowScan scan;
    private final BlockSource blocks;
    private @Nullable TypeJudge judge;
    private @Nullable ColumnOrder order;

    Decompressor(RowScan scan, BlockSource blocks) {
        this.scan = scan;
        this.blocks = blocks;
    }

    Pieces expand(DataHeader header) {
        CompressedBlock block = new CompressedBlock(header);
        return block.expand(block.dependsOnOrder() ? orderOf(block) : ColumnOrder.STORED_TO_TABLE);
    }

    private ColumnOrder orderOf(CompressedBlock block) {
        TableDefinition table = scan.table();
        if (judge == null && table != null) {
            judge = new TypeJudge(table);
            order = searchFromStart();
        }
        ColumnOrder found = order == null ? decide(block) : order;
        if (found == null) {
            throw Refusal.input("its compressed blocks reorder their columns, and the column types do not rule out"
                    + " either reading of that order");
        }
        return found;
    }

    /** Every thread searches the same blocks, so the result does not depend on how the work is shared. */
    private @Nullable ColumnOrder searchFromStart() {
        int searched = 0;
        for (ClaimIndex.Entry entry : scan.claims().entries()) {
            Claim claim = entry.claim();
            int id = scan.parts().get(entry.segment()).map().segment().dataObjectId();
            for (long n = 0; n < claim.count() && searched < SEARCHED_BLOCKS; n++, searched++) {
                ColumnOrder found = decideBy(claim.file(), claim.first() + n, id);
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    private @Nullable ColumnOrder decideBy(Datafile file, long number, int dataObjectId) {
        try {
            Block block = blocks.read(file, number);
            if (block == null || !TransactionHeader.isOf(TransactionHeader.TABLE, dataObjectId, block)) {
                return null;
            }
            DataHeader header = DataHeader.read(block);
            return header.compressed() ? decide(new CompressedBlock(header)) : null;
        } catch (DamagedBlock | MalformedBlock e) {
            // The scan itself reports such a block.
            return null;
        }
    }

    private @Nullable ColumnOrder decide(CompressedBlock block) {
        if (judge == null || !block.dependsOnOrder()) {
            return null;
        }
        boolean first = judge.test(block.expand(ColumnOrder.STORED_TO_TABLE));
        boolean second = judge.test(block.expand(ColumnOrder.TABLE_TO_STORED));
        return first == second ? null : first ? ColumnOrder.STORED_TO_TABLE : ColumnOrder.TABLE_TO_STORED;
    }
}
