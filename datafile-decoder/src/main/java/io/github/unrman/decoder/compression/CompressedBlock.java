package io.github.unrman.decoder.compression;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.row.PieceBuffer;
import io.github.unrman.decoder.row.PieceRoom;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.model.Refusal;
import java.util.Arrays;

/**
 * A block of basic or OLTP compression: table 0 holds its symbols and table 1 its rows. Rows come in two forms, and
 * nothing known tells which; a form is accepted only if the rows then fill their room and use each symbol as often as
 * it says.
 */
public final class CompressedBlock {
    private static final int ROWS = 1;

    private final Block bytes;
    private final int[] rows;
    private final PieceRoom room;
    private final SymbolTable symbols;
    /** The bytes between a row's entry count and its entries: 1 in the older form. */
    private final int gap;

    private final int[] values = new int[RowPiece.MAX_COLUMNS];
    private final int[] permutation;

    public CompressedBlock(DataHeader header) {
        if (header.tableCount() == 1) {
            throw Refusal.input("its blocks use hybrid columnar compression, which cannot be read");
        }
        if (header.tableCount() > 2 || header.rowDependencies()) {
            throw Refusal.input("its blocks are compressed and have row dependencies or several tables, a layout that"
                    + " is not known");
        }
        Pieces stored = Pieces.of(header);
        bytes = stored.bytes();
        rows = stored.slots(ROWS);
        room = new PieceRoom(stored);
        symbols = new SymbolTable(stored, room);
        boolean older = fits(1);
        boolean newer = fits(0);
        if (older == newer && (!older || Arrays.stream(rows).anyMatch(this::hasEntries))) {
            throw new MalformedBlock("its compressed rows fit " + (older ? "both known forms" : "no known form"));
        }
        gap = older ? 1 : 0;
        permutation = Permutation.find(header, widest());
    }

    /** Whether the two readings of its permutation give different rows. */
    public boolean dependsOnOrder() {
        return !Arrays.equals(permutation, Permutation.inverse(permutation));
    }

    /** The rows in plain form, as table 0. */
    public Pieces expand(ColumnOrder order) {
        int[] placeOfColumn = order == ColumnOrder.TABLE_TO_STORED ? permutation : Permutation.inverse(permutation);
        PieceBuffer plain = new PieceBuffer(bytes.bigEndian(), 3 * bytes.size(), rows.length);
        for (int slot = 0; slot < rows.length; slot++) {
            if (rows[slot] != DataHeader.FREE) {
                plain.begin(0, slot);
                plain.bytes(bytes, rows[slot], RowPiece.COLUMN_COUNT);
                if (!isStub(rows[slot])) {
                    expandRow(rows[slot], placeOfColumn, plain);
                }
            }
        }
        return plain.pieces();
    }

    private void expandRow(int row, int[] placeOfColumn, PieceBuffer plain) {
        int flag = bytes.u8(row);
        int stored = readValues(row);
        boolean permuted = placeOfColumn.length > 0 && stored > 0;
        int ends = RowPiece.FIRST | RowPiece.LAST;
        Expect.that(!permuted || (flag & ends) == ends, "a chained row has permuted columns", flag);
        int count = permuted ? placeOfColumn.length : stored;
        plain.u8(count);
        plain.bytes(bytes, row + RowPiece.HEADER_SIZE, RowPiece.addressesSize(flag));
        for (int column = 0; column < count; column++) {
            int place = permuted ? placeOfColumn[column] : column;
            int value = place < stored ? values[place] : Entries.NULL_VALUE;
            plain.column(bytes, Entries.offset(value), Entries.length(value));
        }
    }

    private int readValues(int row) {
        int count = 0;
        int at = firstEntry(row, gap);
        for (int i = bytes.u8(row + RowPiece.COLUMN_COUNT); i > 0; i--, at = Entries.end(bytes, at)) {
            count = symbols.addValues(at, values, count);
        }
        return count;
    }

    /** A lower bound on the block's columns, which keeps a few bytes of another array from passing as a permutation. */
    private int widest() {
        return Arrays.stream(rows)
                .filter(this::hasEntries)
                .limit(8)
                .map(this::readValues)
                .max()
                .orElse(0);
    }

    private boolean fits(int formGap) {
        int[] liveUses = new int[symbols.usesInRows().length];
        int[] allUses = new int[liveUses.length];
        for (int row : rows) {
            if (row == DataHeader.FREE || isStub(row)) {
                continue;
            }
            int limit = room.limitOf(row);
            int at = firstEntry(row, formGap);
            for (int i = bytes.u8(row + RowPiece.COLUMN_COUNT); i > 0; i--) {
                int end = at < limit ? Entries.end(bytes, at) : limit + 1;
                int symbol = end <= limit ? Entries.symbol(bytes, at) : liveUses.length;
                if (symbol >= liveUses.length) {
                    return false;
                }
                if (symbol >= 0) {
                    allUses[symbol]++;
                    liveUses[symbol] += (bytes.u8(row) & RowPiece.DELETED) == 0 ? 1 : 0;
                }
                at = end;
            }
            if (at != limit && (hasEntries(row) || at + formGap != limit)) {
                return false;
            }
        }
        return Arrays.equals(allUses, symbols.usesInRows()) || Arrays.equals(liveUses, symbols.usesInRows());
    }

    private int firstEntry(int row, int formGap) {
        return row + RowPiece.HEADER_SIZE + RowPiece.addressesSize(bytes.u8(row)) + (hasEntries(row) ? formGap : 0);
    }

    private boolean hasEntries(int row) {
        return row != DataHeader.FREE && !isStub(row) && bytes.u8(row + RowPiece.COLUMN_COUNT) > 0;
    }

    /** Whether compaction has left only the flag and lock of a deleted row. */
    private boolean isStub(int row) {
        return (bytes.u8(row) & RowPiece.DELETED) != 0 && room.limitOf(row) - row == RowPiece.COLUMN_COUNT;
    }
}
