package io.github.unrman.decoder.row;

import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A block's pieces as of the moment being read, and what could not be shown about them.
 *
 * @param undecidedLocks lock bytes whose transaction's outcome is unknown
 * @param laterLocks lock bytes whose transaction ended after the moment
 * @param doubts the {@link Cells} doubts of all its rows
 * @param cause why undo did not settle the block, or null if it was not asked to
 */
public record SettledBlock(
        Pieces pieces,
        BitSet undecidedLocks,
        BitSet laterLocks,
        int doubts,
        @Nullable String cause) {
    private static final BitSet NONE = new BitSet();

    public static SettledBlock exact(Pieces pieces) {
        return new SettledBlock(pieces, NONE, NONE, 0, null);
    }

    public SettledBlock with(int doubt) {
        return new SettledBlock(pieces, undecidedLocks, laterLocks, doubts | doubt, cause);
    }

    public boolean newer() {
        return (doubts & Cells.NEWER) != 0;
    }

    public boolean isExact() {
        return doubts == 0 && undecidedLocks.isEmpty() && laterLocks.isEmpty();
    }

    /** The {@link Cells} doubts of the piece that starts here. */
    public int doubts(int piece) {
        int lock = pieces.bytes().u8(piece + RowPiece.LOCK);
        return (undecidedLocks.get(lock) || laterLocks.get(lock) ? Cells.LOCKED : 0) | doubts;
    }

    public int countUndecided(int table) {
        int count = 0;
        for (int piece : pieces.slots(table)) {
            if (piece != DataHeader.FREE && undecidedLocks.get(pieces.bytes().u8(piece + RowPiece.LOCK))) {
                count++;
            }
        }
        return count;
    }
}
