package io.github.unrman.decoder.row;

import io.github.unrman.block.Block;

/** A step that takes one column of chained rows part by part, so that a value need not fit in memory. */
public interface StreamingStep extends RowStep {
    int position();

    /** The next part of the value in row {@code cells.rows()}, whose cell stays NULL. */
    void write(Cells cells, Block part);

    /** The row will not be completed. */
    void abandon();
}
