package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row piece taken apart, for the few pieces that undo or redo changes. The flag says which addresses count.
 *
 * @param columns NULL is null
 */
public record PieceContent(
        int flag, int lock, long headAddress, long nextAddress, int keySlot, List<@Nullable Block> columns) {
    public static PieceContent read(Block bytes, int piece) {
        int flag = bytes.u8(piece);

        return new PieceContent(
                flag,
                bytes.u8(piece + RowPiece.LOCK),
                RowPiece.hasHeadAddress(flag) ? RowPiece.headAddress(bytes, piece) : 0,
                RowPiece.hasNextAddress(flag) ? RowPiece.nextAddress(bytes, piece) : 0,
                RowPiece.clusterFieldsSize(flag) == 1 ? bytes.u8(piece + RowPiece.KEY_SLOT) : 0,
                readColumns(bytes, piece + RowPiece.columnsOffset(flag), bytes.u8(piece + RowPiece.COLUMN_COUNT)));
    }

    public static List<@Nullable Block> readColumns(Block bytes, int first, int count) {
        List<@Nullable Block> columns = new ArrayList<>();
        for (int i = 0, at = first; i < count; i++) {
            int length = RowPiece.valueLength(bytes, at);
            int start = RowPiece.valueStart(bytes, at);
            columns.add(length < 0 ? null : bytes.slice(start, length));
            at = start + Math.max(length, 0);
        }
        return columns;
    }

    public PieceContent withNextAddress(long address) {
        return new PieceContent(flag, lock, headAddress, address, keySlot, columns);
    }

    public PieceContent with(int newLock, List<@Nullable Block> newColumns) {
        return new PieceContent(flag, newLock, headAddress, nextAddress, keySlot, newColumns);
    }

    public boolean has(int flags) {
        return (flag & flags) != 0;
    }
}
