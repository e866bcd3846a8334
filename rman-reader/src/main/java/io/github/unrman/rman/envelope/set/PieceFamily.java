package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Directory;
import io.github.unrman.rman.envelope.PieceHeader;
import java.util.ArrayList;
import java.util.List;

/** Pieces that are not indexed yet, and whose headers are alike. They make one set, or several that began together. */
public final class PieceFamily {
    final List<PieceHeader> pieces;

    PieceFamily(List<PieceHeader> pieces) {
        this.pieces = pieces;
    }

    /** Whether its blocks are large enough for datafiles. */
    public boolean mayHoldDatafiles() {
        return blockSize() >= BlockFormat.SMALLEST_IN_DATAFILES;
    }

    int blockSize() {
        return pieces.get(0).file().format().size();
    }

    /** Whether its directories show it to be of a file's incarnation. */
    public boolean showsIncarnation(FileHeader file) {
        return pieces.stream().allMatch(piece -> piece.directory().showsIncarnation(file));
    }

    long bytes() {
        return pieces.stream().mapToLong(piece -> piece.file().source().size()).sum();
    }

    List<Directory> directories() {
        List<Directory> all = new ArrayList<>();
        for (PieceHeader piece : pieces) {
            all.add(piece.directory());
        }
        return all;
    }
}
