package io.github.unrman.redo.change;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.model.RowId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A row put together from its pieces.
 *
 * @param values by stored position; NULL is null
 * @param addresses of its pieces after the head
 * @param keyAddress in a cluster, the block and slot of its key
 */
record WholeRow(List<@Nullable Block> values, Set<Long> addresses, long keyAddress) {
    static final String NOT_WHOLE = "the rest of its row is neither in the logs nor in a backup among the sources";

    /** Null if a piece is not known, or the chain is in the middle of a change. */
    static @Nullable WholeRow read(long head, LongFunction<@Nullable PieceContent> pieces) {
        List<@Nullable Block> values = new ArrayList<>();
        Set<Long> addresses = new HashSet<>();
        List<Block> parts = new ArrayList<>();
        long bytes = 0;
        long address = head;
        long keyAddress = 0;
        for (PieceContent piece = pieces.apply(head); piece != null; piece = pieces.apply(piece.nextAddress())) {
            if (piece.has(RowPiece.HEAD) != addresses.isEmpty()
                    || piece.has(RowPiece.CONTINUES_PREVIOUS) == parts.isEmpty()) {
                return null;
            }
            keyAddress = piece.has(RowPiece.FIRST) ? RowId.address(RowId.rdba(address), piece.keySlot()) : keyAddress;
            address = piece.nextAddress();
            for (int i = 0; i < piece.columns().size(); i++) {
                Block value = piece.columns().get(i);
                if (value != null) {
                    parts.add(value);
                    bytes += value.size();
                }
                if (i < piece.columns().size() - 1 || !piece.has(RowPiece.CONTINUES_IN_NEXT)) {
                    values.add(join(parts));
                    parts.clear();
                }
            }
            Expect.that(bytes <= Cells.MAX_ROW_BYTES, "a row is longer than the limit", Cells.MAX_ROW_BYTES);
            if (piece.has(RowPiece.LAST)) {
                return parts.isEmpty() ? new WholeRow(values, addresses, keyAddress) : null;
            }
            if (!addresses.add(piece.nextAddress())) {
                return null;
            }
        }
        return null;
    }

    /** This row with the columns of a key, padded to a count, before its own. */
    WholeRow after(List<@Nullable Block> key, int count) {
        Expect.that(key.size() <= count, "a key has too many columns", key.size());
        List<@Nullable Block> all = new ArrayList<>(key);
        all.addAll(Collections.nCopies(count - key.size(), null));
        all.addAll(values);
        return new WholeRow(all, addresses, keyAddress);
    }

    static WholeRow require(@Nullable WholeRow row) {
        if (row == null) {
            throw new MalformedBlock(NOT_WHOLE);
        }
        return row;
    }

    private static @Nullable Block join(List<Block> parts) {
        if (parts.size() <= 1) {
            return parts.isEmpty() ? null : parts.get(0);
        }
        ByteBuffer whole =
                ByteBuffer.allocate(parts.stream().mapToInt(Block::size).sum());
        parts.forEach(part -> whole.put(part.data(), part.offset(), part.size()));
        return Block.of(whole.array(), parts.get(0).bigEndian());
    }
}
