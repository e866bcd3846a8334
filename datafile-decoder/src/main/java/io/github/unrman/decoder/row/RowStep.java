package io.github.unrman.decoder.row;

/** Completes each row after its stored values are found, by adding or replacing cells. It serves one thread. */
public interface RowStep {
    /**
     * Works on row {@code cells.rows()}.
     *
     * @param segment the place in the scan of the segment that holds the row
     * @throws LostRow if the row cannot be completed
     */
    void complete(Cells cells, int segment);
}
