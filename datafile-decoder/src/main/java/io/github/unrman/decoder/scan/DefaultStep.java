package io.github.unrman.decoder.scan;

import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.RowStep;
import io.github.unrman.decoder.schema.ColumnDefault;
import io.github.unrman.decoder.value.Span;

/** Gives rows that are older than a column the default that it was added with. */
record DefaultStep(int position, ColumnDefault value) implements RowStep {
    @Override
    public void complete(Cells cells, int segment) {
        if (Span.length(cells.column(position)[cells.rows()]) <= 0 && !storesOwnNull(cells)) {
            byte[] bytes = value.value();
            cells.set(position, Span.of(cells.append(bytes, 0, bytes.length), bytes.length));
        }
    }

    private boolean storesOwnNull(Cells cells) {
        if (value.guardPosition() < 0) {
            return false;
        }
        long guard = cells.column(value.guardPosition())[cells.rows()];
        int index = value.guardBit() / 8;
        return index < Span.length(guard)
                && (cells.data()[Span.offset(guard) + index] >> value.guardBit() % 8 & 1) != 0;
    }
}
