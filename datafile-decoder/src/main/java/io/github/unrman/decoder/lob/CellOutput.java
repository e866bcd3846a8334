package io.github.unrman.decoder.lob;

import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;

/** Gathers a LOB at the end of a batch's cells. */
record CellOutput(Cells cells, boolean mayGoToFile) implements LobOutput {
    @Override
    public void expect(long bytes) {
        if (!cells.hasRoomFor(bytes)) {
            throw new UnreadableLob(
                    "it is too large for a Parquet page, where a row may take " + (Cells.MAX_ROW_BYTES >> 20) + " MB",
                    mayGoToFile
                            ? Remedy.use(Setting.LOBS_TO, "to write each LOB to a file")
                            : Remedy.use(Setting.EXCLUDE, "for the other columns"));
        }
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        expect(length);
        cells.append(data, offset, length);
    }
}
