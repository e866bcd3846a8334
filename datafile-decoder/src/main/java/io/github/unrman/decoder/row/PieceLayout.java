package io.github.unrman.decoder.row;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceCheck;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.model.RowId;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One reading of the pieces of a table with ROWDEPENDENCIES. No source settles the size of a piece's SCN, nor whether it
 * comes before or after the row addresses, so each block must rule out all readings but one.
 */
public record PieceLayout(int scnSize, boolean addressesFirst) {
    private static final PieceLayout PLAIN = new PieceLayout(0, true);
    private static final List<PieceLayout> WITH_SCN = List.of(
            new PieceLayout(6, true), new PieceLayout(8, true), new PieceLayout(6, false), new PieceLayout(8, false));
    private static final int RULED_OUT = -1;

    /**
     * Checks the pieces of a block that is not compressed, and gives them in plain form.
     *
     * @param inSegment tells the block addresses that a piece could point to
     */
    public static Pieces plain(DataHeader header, IntPredicate inSegment) {
        return plain(header, inSegment, null);
    }

    /** The same for a block that a walker may be given next, which spares the check its own walk. */
    public static Pieces plain(DataHeader header, IntPredicate inSegment, @Nullable RowWalker next) {
        Pieces stored = Pieces.of(header);
        if (!header.rowDependencies()) {
            PieceCheck.require(
                    header, stored.tables(), next == null ? PieceCheck.Measured.NONE : next.lookAhead(stored));
            return stored;
        }
        PieceRoom room = new PieceRoom(stored);
        Pieces best = null;
        int bestFit = RULED_OUT;
        boolean tied = false;
        for (PieceLayout layout : WITH_SCN) {
            int fit = layout.fit(stored, room, header.usedOnCommit(), inSegment);
            if (fit != RULED_OUT && fit >= bestFit) {
                Pieces plain = layout.rewrite(stored, room);
                tied = best != null
                        && fit == bestFit
                        && (tied || !liveBytes(best).equals(liveBytes(plain)));
                best = plain;
                bestFit = fit;
            }
        }
        if (best == null || tied) {
            throw new MalformedBlock("its rows fit " + (tied ? "more than one" : "no") + " known layout");
        }
        return best;
    }

    /** Checks that a block that is not compressed has some reading. Choosing among several takes its segment's map. */
    public static void requireAny(DataHeader header) {
        Pieces stored = Pieces.of(header);
        if (!header.rowDependencies()) {
            PieceCheck.require(header, stored.tables(), PieceCheck.Measured.NONE);
            return;
        }
        PieceRoom room = new PieceRoom(stored);
        if (WITH_SCN.stream().allMatch(layout -> layout.fit(stored, room, 0, rdba -> false) == RULED_OUT)) {
            throw new MalformedBlock("its rows fit no known layout");
        }
    }

    /** Whether the bytes up to a limit hold a whole plain piece, and not just the two that compaction leaves. */
    static boolean isWhole(Block bytes, int piece, int limit) {
        return PLAIN.end(bytes, piece, limit) != RULED_OUT;
    }

    private static List<ByteBuffer> liveBytes(Pieces plain) {
        Block bytes = plain.bytes();
        return Arrays.stream(plain.tables())
                .flatMapToInt(Arrays::stream)
                .filter(piece -> piece != DataHeader.FREE && (bytes.u8(piece) & RowPiece.DELETED) == 0)
                .mapToObj(piece -> ByteBuffer.wrap(bytes.data(), piece, RowPiece.end(bytes, piece) - piece))
                .toList();
    }

    /**
     * Counts the evidence for this reading: pieces that end just where the next begins, addresses in the segment, and above
     * all a sum of lengths that is the header's.
     */
    private int fit(Pieces pieces, PieceRoom room, int used, IntPredicate inSegment) {
        Block bytes = pieces.bytes();
        int fit = 0;
        int unexplained = used;
        for (int[] slots : pieces.tables()) {
            for (int piece : slots) {
                int end = piece == DataHeader.FREE ? RULED_OUT : end(bytes, piece, room.limitOf(piece));
                if (end == RULED_OUT) {
                    if (piece == DataHeader.FREE || (bytes.u8(piece) & RowPiece.DELETED) != 0) {
                        continue;
                    }
                    return RULED_OUT;
                }
                fit += end == room.limitOf(piece) ? 1 : 0;
                int flag = bytes.u8(piece);
                if ((flag & RowPiece.DELETED) == 0) {
                    RowPiece.requirePossible(bytes, piece);
                    unexplained -= end - piece;
                }
                for (int i = 0; i < RowPiece.addressesSize(flag); i += RowPiece.ADDRESS_SIZE) {
                    fit += inSegment.test(RowId.rdba(RowPiece.address(bytes, addressesAt(piece, flag) + i))) ? 1 : 0;
                }
            }
        }
        return fit + (unexplained == 0 ? bytes.size() : 0);
    }

    /** Where the piece ends, unless it would pass the limit or hold a length that Oracle never writes. */
    private int end(Block bytes, int piece, int limit) {
        int at = piece + scnSize + RowPiece.columnsOffset(bytes.u8(piece));
        for (int i = at > limit ? 0 : bytes.u8(piece + RowPiece.COLUMN_COUNT); i > 0; i--) {
            int first = at < limit ? bytes.u8(at) : 0;
            boolean known = first <= RowPiece.MAX_SHORT_LENGTH
                    || first == RowPiece.NULL
                    || (first == RowPiece.LONG_LENGTH && at + 3 <= limit);
            if (first == 0 || !known) {
                return RULED_OUT;
            }
            at = RowPiece.valueStart(bytes, at) + Math.max(RowPiece.valueLength(bytes, at), 0);
        }
        return at > limit ? RULED_OUT : at;
    }

    private int addressesAt(int piece, int flag) {
        return piece + RowPiece.addressesOffset(flag) + (addressesFirst ? 0 : scnSize);
    }

    private Pieces rewrite(Pieces stored, PieceRoom room) {
        Block bytes = stored.bytes();
        int[] slotCounts =
                Arrays.stream(stored.tables()).mapToInt(slots -> slots.length).toArray();
        PieceBuffer plain = new PieceBuffer(bytes.bigEndian(), bytes.size(), slotCounts);
        for (int table = 0; table < slotCounts.length; table++) {
            for (int slot = 0; slot < slotCounts[table]; slot++) {
                int piece = stored.offset(table, slot);
                if (piece != DataHeader.FREE) {
                    plain.begin(table, slot);
                    rewrite(bytes, piece, end(bytes, piece, room.limitOf(piece)), plain);
                }
            }
        }
        return plain.pieces();
    }

    private void rewrite(Block bytes, int piece, int end, PieceBuffer plain) {
        if (end == RULED_OUT) {
            // Only a deleted piece gets here, of which compaction has left the flag and the lock.
            plain.bytes(bytes, piece, RowPiece.COLUMN_COUNT);
            return;
        }
        int flag = bytes.u8(piece);

        int columns = piece + scnSize + RowPiece.columnsOffset(flag);
        plain.bytes(bytes, piece, RowPiece.HEADER_SIZE);
        int fields = piece + RowPiece.HEADER_SIZE + (addressesFirst ? 0 : scnSize);
        plain.bytes(bytes, fields, RowPiece.columnsOffset(flag) - RowPiece.HEADER_SIZE);
        plain.bytes(bytes, columns, end - columns);
    }
}
