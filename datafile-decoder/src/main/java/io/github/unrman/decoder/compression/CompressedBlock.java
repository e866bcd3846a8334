package io.github.unrman.decoder.compression;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.CompressionHeader;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.decoder.row.PieceBuffer;
import io.github.unrman.decoder.row.PieceRoom;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A block of basic or OLTP compression: table 0 holds its symbols and table 1 its rows. Updates leave holes in it. */
public final class CompressedBlock {
    static final int ROWS = 1;

    private final CompressionHeader header;
    private final Block bytes;
    private final int[] rows;
    private final PieceRoom room;
    private final SymbolTable symbols;
    private final int[] values = new int[RowPiece.MAX_COLUMNS];

    @SuppressWarnings("UnnecessaryLambda") // made once, and not for each row
    private final IntPredicate isNull = place -> values[place] == CompressedEntries.NULL_VALUE;

    private CompressedBlock(CompressionHeader header, Pieces stored) {
        this.header = header;
        bytes = stored.bytes();
        rows = stored.slots(ROWS);
        room = new PieceRoom(stored);
        symbols = new SymbolTable(stored, room, header.multiColumnSymbols());
    }

    /** Whether it has one of the layouts that can be read. */
    public static boolean isKnown(DataHeader header) {
        return header.tableCount() != 1 && header.tableCount() <= 2 && !header.rowDependencies();
    }

    public static CompressedBlock read(DataHeader header) {
        if (header.tableCount() == 1) {
            throw Refusal.of(Reason.UNSUPPORTED, "its blocks use hybrid columnar compression, which cannot be read");
        }
        if (!isKnown(header)) {
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    "its blocks are compressed and have row dependencies or several tables, a layout that"
                            + " is not known");
        }
        return new CompressedBlock(CompressionHeader.read(header), Pieces.of(header));
    }

    /**
     * A change of undo or redo as it applies to the rows of {@link #expand}. Source: real redo of 19c, in which an
     * insert or overwrite holds the piece as the block stores it, and an update is an overwrite.
     */
    public RowChange plain(RowChange change) {
        if (change.changesNoPiece()) {
            return change;
        }
        Expect.that(change.table() == ROWS, "the block was compressed after a change to it", change.table());
        Block piece = change.compressedPiece();
        if (piece != null) {
            return change.withColumns(columnsOf(piece)).inTable(0);
        }
        // No sample shows whether plain values or column numbers would follow the block's order, or count its symbols.
        boolean inOrder = IntStream.range(0, header.permutation().length).allMatch(i -> header.placeOf(i) == i);
        boolean known = switch (change.operation()) {
            case RowChange.DELETE, RowChange.DELETE_MANY, RowChange.LOCK, RowChange.CHANGE_NEXT_ADDRESS -> true;
            case RowChange.INSERT, RowChange.OVERWRITE -> inOrder || change.columnCount() == 0;
            case RowChange.UPDATE -> inOrder && header.multiColumnSymbols() == 0;
            default -> false;
        };
        if (!known) {
            throw new MalformedBlock(
                    "row operation 11." + change.operation() + " on compressed rows is not understood");
        }
        return change.inTable(0);
    }

    private List<@Nullable Block> columnsOf(Block piece) {
        List<@Nullable Block> stored = new ArrayList<>();
        int flag = piece.u8(0);
        int at = RowPiece.columnsOffset(flag) + (header.hasFcls() ? 1 : 0);
        for (int left = piece.u8(RowPiece.COLUMN_COUNT); left > 0; left--, at = CompressedEntries.end(piece, at)) {
            symbols.addValues(piece, at, stored);
        }
        Expect.that(
                at == piece.size() && stored.size() <= RowPiece.MAX_COLUMNS,
                "a compressed row does not fill its field",
                piece.size());
        List<@Nullable Block> columns = new ArrayList<>();
        int count = columnCount(flag, stored.size(), place -> stored.get(place) == null);
        for (int column = 0; column < count; column++) {
            int place = header.placeOf(column);
            columns.add(place < stored.size() ? stored.get(place) : null);
        }
        return columns;
    }

    /** The rows in plain form, as table 0. Call it once, since it counts the uses of symbols. */
    public Pieces expand() {
        PieceBuffer plain = new PieceBuffer(bytes.bigEndian(), 3 * bytes.size(), rows.length);
        for (int slot = 0; slot < rows.length; slot++) {
            int row = rows[slot];
            if (row == DataHeader.FREE) {
                continue;
            }
            plain.begin(0, slot);
            plain.bytes(bytes, row, RowPiece.COLUMN_COUNT);
            if ((bytes.u8(row) & RowPiece.DELETED) == 0) {
                write(row, readValues(row, true), plain);
            } else if (room.limitOf(row) - row > RowPiece.COLUMN_COUNT) {
                expandDeleted(row, plain);
            }
        }
        return plain.pieces();
    }

    private void expandDeleted(int row, PieceBuffer plain) {
        try {
            write(row, readValues(row, false), plain);
        } catch (MalformedBlock e) {
            // Its bytes and its symbols are free to be used again, so only its flag and lock need be left.
        }
    }

    /** Fills {@link #values} in stored order, and tells how many there are. */
    private int readValues(int row, boolean live) {
        int flag = bytes.u8(row);
        Expect.that(RowPiece.clusterFieldsSize(flag) == 0, "a row has an impossible flag", flag);
        RowPiece.requirePossible(bytes, row);
        int entries = bytes.u8(row + RowPiece.COLUMN_COUNT);
        int limit = room.limitOf(row);
        int at = row + RowPiece.columnsOffset(flag) + (entries > 0 && header.hasFcls() ? 1 : 0);
        int count = 0;
        for (int i = 0; i < entries; i++) {
            int end = CompressedEntries.end(bytes, at);
            Expect.that(end <= limit, "a compressed row runs into the next", row);
            count = symbols.addValues(at, values, count, live);
            at = end;
        }
        return count;
    }

    private void write(int row, int stored, PieceBuffer plain) {
        int flag = bytes.u8(row);
        int count = columnCount(flag, stored, isNull);
        plain.u8(count);
        plain.bytes(bytes, row + RowPiece.HEADER_SIZE, RowPiece.addressesSize(flag));
        for (int column = 0; column < count; column++) {
            int value = valueOf(column, stored);
            plain.column(bytes, CompressedEntries.offset(value), CompressedEntries.length(value));
        }
    }

    /** How many columns a piece has in plain form, which does not store trailing NULLs. */
    private int columnCount(int flag, int stored, IntPredicate isNullAt) {
        int count = stored == 0 ? 0 : Math.max(stored, header.permutation().length);
        int ends = RowPiece.FIRST | RowPiece.LAST;
        Expect.that(
                stored == 0 || header.permutation().length == 0 || (flag & ends) == ends,
                "a chained row has permuted columns",
                flag);
        while (count > 0
                && (flag & ends) == ends
                && (header.placeOf(count - 1) >= stored || isNullAt.test(header.placeOf(count - 1)))) {
            count--;
        }
        return count;
    }

    private int valueOf(int column, int stored) {
        int place = header.placeOf(column);
        return place < stored ? values[place] : CompressedEntries.NULL_VALUE;
    }
}
