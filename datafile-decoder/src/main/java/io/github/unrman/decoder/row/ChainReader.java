package io.github.unrman.decoder.row;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.RowId;
import io.github.unrman.model.Setting;
import java.util.List;

/** Puts together a row whose values lie in more than one piece: migrated, chained, or behind a cluster key. */
final class ChainReader {
    private static final int NEVER_IN_CONTINUATION = RowPiece.HEAD | RowPiece.DELETED | RowPiece.CLUSTER_KEY;

    private final RowShape shape;
    private final Cells cells;
    private final StreamingStep[] streams;
    /** The stored position of the next column. */
    private int position;

    private int widest;

    ChainReader(RowShape shape, Cells cells, List<RowStep> steps) {
        streams = steps.stream().filter(StreamingStep.class::isInstance).toArray(StreamingStep[]::new);
        this.shape = shape;
        this.cells = cells;
    }

    /** One past the last position at which a row so far has had a value. */
    int widest() {
        return widest;
    }

    /** Notes a whole row, whose last stored column is never NULL. */
    void noteWholeRow(int stored) {
        requireWidth(stored);
        widest = Math.max(widest, stored);
    }

    /** Forgets the row that was being put together. */
    void abandonRow() {
        cells.abandonRow();
        for (StreamingStep stream : streams) {
            stream.abandon();
        }
    }

    private void requireWidth(int stored) {
        if (stored > shape.width()) {
            if (cells.doubts(cells.rows()) != 0) {
                throw new LostRow("it has a column that was added during the backup", true);
            }
            throw RowShape.tooWide(stored, shape.width());
        }
    }

    /** Copies in the key columns of a cluster member. They are in the block of the piece with its first column. */
    void readKey(Pieces pieces, int member) {
        Block bytes = pieces.bytes();
        Expect.that((bytes.u8(member) & RowPiece.CLUSTER_MEMBER) != 0, "a cluster row names no key", bytes.u8(member));
        int keySlot = bytes.u8(member + RowPiece.KEY_SLOT);
        int key = pieces.offset(0, keySlot);
        Expect.that(
                key != DataHeader.FREE
                        && bytes.u8(key) == (RowPiece.CLUSTER_KEY | RowPiece.WHOLE_ROW)
                        && bytes.u8(key + RowPiece.COLUMN_COUNT) <= shape.keyColumns(),
                "a cluster row names a slot that holds no key",
                keySlot);
        position = 0;
        copyColumns(bytes, key);
        position = shape.keyColumns();
    }

    void read(RowOrigin origin, int head, long headAddress) {
        Block bytes = origin.block().pieces().bytes();
        int flag = bytes.u8(head);
        requireHead(flag, bytes.u8(head + RowPiece.COLUMN_COUNT));
        position = 0;
        copyPiece(origin.block().pieces(), head);
        long loopMark = headAddress;
        for (int piece = head, hops = 1; RowPiece.hasNextAddress(flag); hops++) {
            long next = RowPiece.nextAddress(bytes, piece);
            SettledBlock block = blockOf(origin, next, isMigratedHead(flag));
            bytes = block.pieces().bytes();
            piece = block.pieces().offset(shape.table(), RowId.slot(next));
            if (next == loopMark || piece == DataHeader.FREE || !follows(flag, bytes, piece, headAddress)) {
                throw lost("its chain breaks at " + RowId.text(origin.dataObjectId(), next), !block.isExact());
            }
            // Brent's method: a loop comes back to a mark that is moved at each power of two.
            loopMark = Integer.bitCount(hops) == 1 ? next : loopMark;
            flag = bytes.u8(piece);
            cells.doubt(block.doubts(piece));
            copyPiece(block.pieces(), piece);
        }
    }

    private void copyPiece(Pieces pieces, int piece) {
        if (shape.clustered() && (pieces.bytes().u8(piece) & RowPiece.FIRST) != 0) {
            readKey(pieces, piece);
        }
        copyColumns(pieces.bytes(), piece);
    }

    private void requireHead(int flag, int columnCount) {
        boolean inCluster = (flag & (RowPiece.CLUSTER_KEY | RowPiece.CLUSTER_MEMBER)) != 0;
        if (inCluster && !shape.clustered()) {
            throw Refusal.of(
                    Reason.NO_DICTIONARY,
                    "the segment is a cluster, whose tables can be read only through the dictionary");
        }
        boolean migrated = (flag & RowPiece.FIRST) == 0;
        Expect.that(
                (flag & (RowPiece.CLUSTER_KEY | RowPiece.CONTINUES_PREVIOUS | RowPiece.LAST)) == 0
                        && (!migrated || (columnCount == 0 && (flag & RowPiece.CONTINUES_IN_NEXT) == 0)),
                "a row has an impossible flag",
                flag);
    }

    private SettledBlock blockOf(RowOrigin origin, long address, boolean linksBack) {
        try {
            int rdba = RowId.rdba(address);
            return rdba == origin.rdba() ? origin.block() : origin.finder().blockAt(rdba, linksBack);
        } catch (LostRow e) {
            throw lost(String.valueOf(e.getMessage()), e.inFlux());
        }
    }

    private LostRow lost(String cause, boolean inFlux) {
        return new LostRow(cause, inFlux || cells.doubts(cells.rows()) != 0);
    }

    private static boolean isMigratedHead(int flag) {
        return (flag & (RowPiece.HEAD | RowPiece.FIRST)) == RowPiece.HEAD;
    }

    /** Whether a piece can be the one after a piece with the given flag, in the row with the given head. */
    private static boolean follows(int previous, Block bytes, int piece, long headAddress) {
        int flag = bytes.u8(piece);
        boolean afterMigration = isMigratedHead(previous);
        int dangling = RowPiece.LAST | RowPiece.CONTINUES_IN_NEXT;
        return (flag & NEVER_IN_CONTINUATION) == 0
                && (flag & dangling) != dangling
                && ((flag & RowPiece.CONTINUES_PREVIOUS) != 0) == ((previous & RowPiece.CONTINUES_IN_NEXT) != 0)
                && RowPiece.hasHeadAddress(flag) == afterMigration
                && (!afterMigration || RowPiece.headAddress(bytes, piece) == headAddress);
    }

    private void copyColumns(Block bytes, int piece) {
        int flag = bytes.u8(piece);
        int count = bytes.u8(piece + RowPiece.COLUMN_COUNT);
        boolean continued = (flag & RowPiece.CONTINUES_PREVIOUS) != 0;
        Expect.that(
                count > 0 || (flag & (RowPiece.CONTINUES_PREVIOUS | RowPiece.CONTINUES_IN_NEXT)) == 0,
                "an empty piece continues a column",
                flag);
        position -= continued ? 1 : 0;
        requireWidth(position + count);
        int at = piece + RowPiece.columnsOffset(flag);
        for (int i = 0; i < count; i++, position++) {
            int length = RowPiece.valueLength(bytes, at);
            int start = RowPiece.valueStart(bytes, at);
            at = start + Math.max(length, 0);
            Expect.that(at <= bytes.size(), "a row runs past the end of the block", at);
            widest = Math.max(widest, length < 0 ? 0 : position + 1);
            if (length >= 0 && cells.wants(position)) {
                copyValue(bytes, start, length, continued && i == 0);
            }
        }
    }

    /** The parts of a split value are copied one after the other, so they join up. */
    private void copyValue(Block bytes, int start, int length, boolean continued) {
        for (StreamingStep stream : streams) {
            if (stream.position() == position) {
                stream.write(cells, bytes.slice(start, length));
                return;
            }
        }
        List<Cells.Unreadable> unreadable = cells.unreadable();
        Cells.Unreadable last = unreadable.isEmpty() ? null : unreadable.get(unreadable.size() - 1);
        if (last != null && last.row() == cells.rows() && last.position() == position) {
            return;
        }
        if (!cells.hasRoomFor(length)) {
            cells.setUnreadable(
                    position,
                    "the row is longer than the limit of " + (Cells.MAX_ROW_BYTES >> 20) + " MB",
                    Remedy.use(Setting.LOBS_TO, "to write each LONG to a file"));
            return;
        }
        long before = continued ? cells.column(position)[cells.rows()] : Span.NULL;
        int offset = cells.append(bytes.data(), bytes.offset() + start, length);
        cells.set(
                position,
                before == Span.NULL
                        ? Span.of(offset, length)
                        : Span.of(Span.offset(before), Span.length(before) + length));
    }
}
