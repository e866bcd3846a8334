package io.github.unrman.testdata.history.change;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.block.SymbolTable;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How one compressed block stores its symbols (table 0) and rows (table 1).
 *
 * @param base where its data header starts
 */
public record CompressedForm(Bytes block, int base) {
    public static final int ROWS = 1;

    private static final int USE_COUNT_BYTES = 2;

    /** The bytes between the data header and the table directory. */
    int headerBytes() {
        return 8 + 2 * fcls() + permuted() + permuted() % 2;
    }

    int rowLength(int start) {
        int at = entries(start);
        for (int left = block.u8(start + 2); left > 0; left--) {
            at = entryEnd(at);
        }
        return at - start;
    }

    /** The columns of a row, in the table's order. {@code symbols} gives where each starts. */
    byte[][] cells(int start, List<Integer> symbols) {
        List<byte[]> stored = new ArrayList<>();
        for (int left = block.u8(start + 2), at = entries(start); left > 0; left--) {
            at = expand(at, symbols, stored);
        }
        byte[][] cells = new byte[Math.max(stored.size(), permuted())][];
        Arrays.setAll(cells, column -> place(column) < stored.size() ? stored.get(place(column)) : null);
        return cells;
    }

    /** Where a symbol ends. Its values are added to a list. */
    int expandSymbol(int number, List<Integer> symbols, List<byte[]> values) {
        int at = symbols.get(number) + USE_COUNT_BYTES;
        int end = values.size() + (number < block.u16(base + 16) ? block.u8(at++) : 1);
        while (values.size() < end) {
            at = expand(at, symbols, values);
        }
        return at;
    }

    /** A whole row that names no symbol, as Oracle adds one to a block that is compressed already. */
    public byte[] encode(byte[][] cells) {
        byte[][] stored = new byte[Math.max(cells.length, permuted())][];
        for (int column = 0; column < cells.length; column++) {
            stored[place(column)] = cells[column];
        }
        ByteArrayOutputStream row = new ByteArrayOutputStream();
        row.writeBytes(new byte[] {(byte) RowPiece.WHOLE, 0});
        row.writeBytes(
                new SymbolTable(List.of()).encodeRow(RowPiece.whole(stored).cells(), fcls() > 0));
        return row.toByteArray();
    }

    private int expand(int at, List<Integer> symbols, List<byte[]> values) {
        int first = block.u8(at);
        if (first < 0xC8 || first == 0xFB) {
            expandSymbol(first == 0xFB ? bigEndian(at + 1) : first, symbols, values);
        } else {
            int value = at + (first == 0xFA ? 3 : 1);
            values.add(first == 0xFF ? null : block.range(value, entryEnd(at) - value));
        }
        return entryEnd(at);
    }

    private int entries(int row) {
        boolean forwards = (block.u8(row) & RowPiece.LAST) == 0;
        return row + 3 + (forwards ? RowAddress.BYTES : 0) + (fcls() > 0 && block.u8(row + 2) > 0 ? 1 : 0);
    }

    private int entryEnd(int at) {
        int first = block.u8(at);
        if (first < 0xC8 || first == 0xFF) {
            return at + 1;
        }
        return at + (first < 0xFA ? 1 + first - 0xC8 : first == 0xFA ? 3 + bigEndian(at + 1) : 3);
    }

    private int bigEndian(int at) {
        return block.u8(at) << 8 | block.u8(at + 1);
    }

    private int place(int column) {
        return column < permuted() ? block.u8(base + 22 + 2 * fcls() + column) : column;
    }

    private int fcls() {
        return block.u8(base + 19);
    }

    private int permuted() {
        return block.u8(base + 20);
    }
}
