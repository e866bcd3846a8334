package io.github.unrman.decoder.row;

/** Takes what a {@link RowWalker} finds. */
public interface RowSink {
    /** Some complete rows, valid only during the call. */
    void rows(Cells cells);

    /** A row that cannot be put together. */
    void lost(String rowId, LostRow cause);
}
