package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.block.RowPiece;
import org.jspecify.annotations.Nullable;

/**
 * What has happened to a row.
 *
 * @param chained cut into several pieces though it would fit a block
 * @param newer its block changed after the file's checkpoint
 * @param lock the transaction that holds it, if not the block's own committed one
 * @param update the cells that have since replaced it in its block
 */
@SuppressWarnings("ArrayRecordComponent") // cells are passed through, never compared
public record RowState(
        boolean deleted,
        boolean migrated,
        boolean chained,
        boolean newer,
        @Nullable Itl lock,
        byte @Nullable [][] update) {
    public static final RowState PLAIN = new RowState(false, false, false, false, null, null);

    int flags() {
        return deleted ? RowPiece.DELETED : 0;
    }
}
