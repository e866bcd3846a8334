package io.github.unrman.decoder.compression;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.row.PieceRoom;
import io.github.unrman.decoder.row.Pieces;
import org.jspecify.annotations.Nullable;

/** The symbols of a compressed block, each expanded to the values of its columns. */
final class SymbolTable {
    private static final int USE_COUNT_SIZE = 2;
    private static final int[] IN_PROGRESS = {};

    private final Block bytes;
    private final int[] offsets;
    private final PieceRoom room;
    private final int[] @Nullable [] expansions;
    /** Each symbol's stored use count, less its uses in other symbols. */
    private final int[] usesInRows;

    SymbolTable(Pieces stored, PieceRoom room) {
        this.room = room;
        bytes = stored.bytes();
        offsets = stored.slots(0);
        expansions = new int[offsets.length][];
        usesInRows = new int[offsets.length];
        for (int symbol = 0; symbol < offsets.length; symbol++) {
            if (offsets[symbol] != DataHeader.FREE) {
                usesInRows[symbol] += Entries.bigEndian16(bytes, offsets[symbol]);
                expand(symbol, 0);
            }
        }
    }

    int[] usesInRows() {
        return usesInRows;
    }

    /** Adds the values of the entry here to a row's, and tells how many there now are. */
    int addValues(int entry, int[] values, int count) {
        return addValues(entry, values, count, 0);
    }

    private int addValues(int entry, int[] values, int count, int depth) {
        int symbol = Entries.symbol(bytes, entry);
        if (symbol < 0) {
            Expect.that(count < values.length, "a compressed row has too many columns", count);
            values[count] = Entries.value(bytes, entry);
            return count + 1;
        }
        int[] expansion = expand(symbol, depth);
        Expect.that(count + expansion.length <= values.length, "a symbol has too many columns", symbol);
        System.arraycopy(expansion, 0, values, count, expansion.length);
        return count + expansion.length;
    }

    private int[] expand(int symbol, int depth) {
        Expect.that(symbol < offsets.length && offsets[symbol] != DataHeader.FREE, "a symbol is not defined", symbol);
        int[] known = expansions[symbol];
        if (known != null) {
            Expect.that(known != IN_PROGRESS, "a symbol contains itself", symbol);
            return known;
        }
        Expect.that(depth <= RowPiece.MAX_COLUMNS, "its symbols nest too deeply", depth);
        expansions[symbol] = IN_PROGRESS;
        int at = offsets[symbol] + USE_COUNT_SIZE;
        int limit = room.limitOf(offsets[symbol]);
        boolean single = Entries.symbol(bytes, at) < 0 && Entries.end(bytes, at) == limit;
        int[] values = single ? new int[] {Entries.value(bytes, at)} : expandColumns(at, limit, depth);
        expansions[symbol] = values;
        return values;
    }

    private int[] expandColumns(int start, int limit, int depth) {
        int[] values = new int[bytes.u8(start)];
        int count = 0;
        int at = start + 1;
        for (int end; at < limit && (end = Entries.end(bytes, at)) <= limit; at = end) {
            count = addValues(at, values, count, depth + 1);
            int inner = Entries.symbol(bytes, at);
            if (inner >= 0) {
                usesInRows[inner]--;
            }
        }
        Expect.that(at == limit && count == values.length && count > 0, "a symbol does not add up", count);
        return values;
    }
}
