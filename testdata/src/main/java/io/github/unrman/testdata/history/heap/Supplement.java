package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The supplemental-log fields of the undo records of one change to one row.
 *
 * @param head the row's address, which only an update's records hold
 * @param identity the leading columns, which are logged once with it
 */
record Supplement(Dialect dialect, int kind, long head, byte[][] identity) {
    static final int UPDATE = 1;
    static final int INSERT = 2;
    static final int DELETE = 4;

    /** For a record that is the first or last of the change, or neither, and starts at this column, from 0. */
    List<byte[]> fields(boolean first, boolean last, int column) {
        if (!dialect.supplemental()) {
            return List.of();
        }
        List<Integer> columns =
                IntStream.rangeClosed(1, last ? identity.length : 0).boxed().toList();
        Bytes field = dialect.field(kind == UPDATE ? 28 : 20)
                .u8(0, kind)
                .u16(2, columns.size())
                .u16(4, 1);
        field.u8(1, (first ? RowPiece.FIRST : 0) | (last ? RowPiece.LAST : 0) | (kind == UPDATE ? 0 : 0x10));
        field.u16(6, kind == INSERT ? 0 : column + 1).u16(8, kind == DELETE ? 0 : column + 1);
        if (kind == UPDATE) {
            field.u32(20, RowAddress.block(head)).u16(24, RowAddress.slot(head));
        }
        List<byte[]> fields = new ArrayList<>(List.of(field.array()));
        if (!columns.isEmpty()) {
            fields.add(dialect.shorts(columns));
            fields.add(dialect.shorts(
                    Arrays.stream(identity).map(cell -> cell.length).toList()));
            fields.addAll(List.of(identity));
        }
        return fields;
    }
}
