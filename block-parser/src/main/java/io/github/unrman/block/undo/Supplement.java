package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.model.RowId;
import org.jspecify.annotations.Nullable;

/** What supplemental logging adds to the undo of a row piece: its place in the change to its whole row. Source: real redo of 19c. */
public record Supplement(Block field) {
    private static final int FLAGS = 1;
    private static final int HEAD = 20;
    private static final int SIZE = 20;
    private static final int SIZE_WITH_HEAD = 28;

    /** Null if the undo has none. */
    public static @Nullable Supplement of(RowChange undo) {
        // A row's own SCN comes first.
        return undo.trailingFields().stream()
                .limit(undo.hasRowDependencies() ? 2 : 1)
                .filter(field -> field.size() == SIZE || field.size() == SIZE_WITH_HEAD)
                .findFirst()
                .map(Supplement::new)
                .orElse(null);
    }

    public boolean isFirst() {
        return (field.u8(FLAGS) & RowPiece.FIRST) != 0;
    }

    public boolean isLast() {
        return (field.u8(FLAGS) & RowPiece.LAST) != 0;
    }

    /** The address of the row, or 0 if it does not tell. */
    public long head() {
        return field.size() == SIZE ? 0 : RowId.address(field.i32(HEAD), field.u16(HEAD + 4));
    }
}
