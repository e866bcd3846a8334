package io.github.unrman.decoder.lob;

import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.decoder.row.Cells;

/** Gathers a LOB at the end of a batch's cells. */
record CellOutput(Cells cells, boolean mayGoToFile) implements LobOutput {
    @Override
    public void expect(long bytes) {
        if (!cells.hasRoomFor(bytes)) {
            throw new UnreadableLob(
                    "it is too large for a Parquet page, where a row may take " + (Cells.MAX_ROW_BYTES >> 20) + " MB; "
                            + (mayGoToFile
                                    ? "use --lobs-to DIR to write each LOB to a file"
                                    : "leave the column out with --exclude"));
        }
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        expect(length);
        cells.append(data, offset, length);
    }
}
