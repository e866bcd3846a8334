package io.github.unrman.decoder.compression;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.CompressionHeader;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.row.PieceBuffer;
import io.github.unrman.decoder.row.PieceRoom;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;

/** A block of basic or OLTP compression: table 0 holds its symbols and table 1 its rows. Updates leave holes in it. */
public final class CompressedBlock {
    private static final int ROWS = 1;

    private final CompressionHeader header;
    private final Block bytes;
    private final PieceRoom room;
    private final SymbolTable symbols;
    private final int[] values = new int[RowPiece.MAX_COLUMNS];

    private CompressedBlock(CompressionHeader header, Pieces stored) {
        this.header = header;
        bytes = stored.bytes();
        room = new PieceRoom(stored);
        symbols = new SymbolTable(stored, room, header.multiColumnSymbols());
    }

    /** Whether it has one of the layouts that can be read. */
    public static boolean isKnown(DataHeader header) {
        return header.tableCount() != 1 && header.tableCount() <= 2 && !header.rowDependencies();
    }

    /** The rows in plain form, as table 0. */
    public static Pieces expand(DataHeader header) {
        if (header.tableCount() == 1) {
            throw Refusal.of(Reason.UNSUPPORTED, "its blocks use hybrid columnar compression, which cannot be read");
        }
        if (!isKnown(header)) {
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    "its blocks are compressed and have row dependencies or several tables, a layout that"
                            + " is not known");
        }
        Pieces stored = Pieces.of(header);
        return new CompressedBlock(CompressionHeader.read(header), stored).expand(stored.slots(ROWS));
    }

    private Pieces expand(int[] rows) {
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
            int end = Entries.end(bytes, at);
            Expect.that(end <= limit, "a compressed row runs into the next", row);
            count = symbols.addValues(at, values, count, live);
            at = end;
        }
        return count;
    }

    private void write(int row, int stored, PieceBuffer plain) {
        int flag = bytes.u8(row);
        int count = stored == 0 ? 0 : Math.max(stored, header.permutation().length);
        int ends = RowPiece.FIRST | RowPiece.LAST;
        Expect.that(
                stored == 0 || header.permutation().length == 0 || (flag & ends) == ends,
                "a chained row has permuted columns",
                flag);
        // A plain row does not store its trailing NULLs.
        while (count > 0 && (flag & ends) == ends && valueOf(count - 1, stored) == Entries.NULL_VALUE) {
            count--;
        }
        plain.u8(count);
        plain.bytes(bytes, row + RowPiece.HEADER_SIZE, RowPiece.addressesSize(flag));
        for (int column = 0; column < count; column++) {
            int value = valueOf(column, stored);
            plain.column(bytes, Entries.offset(value), Entries.length(value));
        }
    }

    private int valueOf(int column, int stored) {
        int place = header.placeOf(column);
        return place < stored ? values[place] : Entries.NULL_VALUE;
    }
}
