package io.github.unrman.decoder.compression;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.row.PieceRoom;
import io.github.unrman.decoder.row.Pieces;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The symbols of a compressed block, each expanded to the values of its columns when a row first names it. */
final class SymbolTable {
    private static final int USE_COUNT_SIZE = 2;

    private final Block bytes;
    private final int[] offsets;
    private final PieceRoom room;
    private final int[] @Nullable [] expansions;
    private final int multiColumnSymbols;
    private final int[] uses;

    SymbolTable(Pieces stored, PieceRoom room, int multiColumnSymbols) {
        this.room = room;
        this.multiColumnSymbols = multiColumnSymbols;
        bytes = stored.bytes();
        offsets = stored.slots(0);
        expansions = new int[offsets.length][];
        uses = new int[offsets.length];
    }

    /**
     * Adds the values of the entry here to a row's, and tells how many there now are. A symbol's use count may still
     * include rows that have gone, but it must cover the live ones. Zeroed bytes, which read as symbol 0, fail that.
     */
    int addValues(int entry, int[] values, int count, boolean live) {
        int added = addValues(entry, values, count, 0);
        int symbol = CompressedEntries.symbol(bytes, entry);
        Expect.that(
                symbol < 0 || !live || ++uses[symbol] <= CompressedEntries.bigEndian16(bytes, offsets[symbol]),
                "a symbol is used more often than it says",
                symbol);
        return added;
    }

    /** The same for an entry of a row that undo or redo holds. NULL is null. */
    void addValues(Block row, int entry, List<@Nullable Block> values) {
        int symbol = CompressedEntries.symbol(row, entry);
        Block source = symbol < 0 ? row : bytes;
        for (int value : symbol < 0 ? new int[] {CompressedEntries.value(row, entry)} : expand(symbol, 0)) {
            values.add(
                    value == CompressedEntries.NULL_VALUE
                            ? null
                            : source.slice(CompressedEntries.offset(value), CompressedEntries.length(value)));
        }
    }

    private int addValues(int entry, int[] values, int count, int depth) {
        int symbol = CompressedEntries.symbol(bytes, entry);
        if (symbol < 0) {
            Expect.that(count < values.length, "a compressed row has too many columns", count);
            values[count] = CompressedEntries.value(bytes, entry);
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
            return known;
        }
        Expect.that(depth <= RowPiece.MAX_COLUMNS, "a symbol contains itself", symbol);
        int at = offsets[symbol] + USE_COUNT_SIZE;
        int limit = room.limitOf(offsets[symbol]);
        boolean single = symbol >= multiColumnSymbols;
        int[] values = new int[single ? 1 : bytes.u8(at++)];
        Expect.that(
                values.length > 0 && (!single || CompressedEntries.symbol(bytes, at) < 0),
                "a symbol has no value",
                symbol);
        for (int count = 0; count < values.length; at = CompressedEntries.end(bytes, at)) {
            Expect.that(CompressedEntries.end(bytes, at) <= limit, "a symbol runs into the next", symbol);
            count = addValues(at, values, count, depth + 1);
        }
        expansions[symbol] = values;
        return values;
    }
}
