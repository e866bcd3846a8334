package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.RowPiece;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an update puts in a leaf entry, the same in undo and redo. Source: real redo of 19c.
 *
 * @param counts where in the header an update of columns has the piece's new column count, then how many it changes
 */
public record EntryValues(Block header, int counts, List<Block> fields) {
    /** The fixed data (10.18), or the row piece (10.30). */
    public Block whole() {
        return Fields.require(fields, 0);
    }

    /** The columns of a piece after an update of some (10.35). NULL is null. */
    public List<@Nullable Block> columns(List<@Nullable Block> before) {
        List<@Nullable Block> columns = new ArrayList<>(before);
        while (columns.size() < RowPiece.MAX_COLUMNS + 1) {
            columns.add(null);
        }
        Block numbers = Fields.require(fields, 0);
        Expect.that(
                numbers.size() == 2 * header.u8(counts + 1),
                "an update's column numbers do not fit their count",
                numbers.size());
        for (int i = 0; i < numbers.size() / 2; i++) {
            int number = numbers.u16(2 * i);
            Expect.that(number < RowPiece.MAX_COLUMNS, "an update names no column of its piece", number);
            Block value = Fields.require(fields, i + 1);
            columns.set(number, value.size() == 0 ? null : value);
        }
        return columns.subList(0, header.u8(counts));
    }
}
