package io.github.unrman.decoder.compression;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.CompressionHeader;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.row.PieceBuffer;
import io.github.unrman.decoder.row.PieceRoom;
import io.github.unrman.decoder.row.Pieces;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts recovered rows back in their compressed block's form, since undo may still need its symbols. */
public final class Repacker {
    private final CompressionHeader header;
    private final Pieces stored;
    private final Pieces expanded;
    private final PieceRoom room;
    private final PieceBuffer packed;

    private Repacker(DataHeader original) {
        header = CompressionHeader.read(original);
        stored = Pieces.of(original);
        expanded = CompressedBlock.read(original).expand();
        room = new PieceRoom(stored);
        packed = new PieceBuffer(stored.bytes().bigEndian(), stored.bytes().size(), stored.slots(0).length, 0);
    }

    /** The symbols and the rows. A row that has changed names no symbol. */
    public static Pieces pack(DataHeader original, Pieces plain) {
        Repacker repacker = new Repacker(original);
        for (int slot = 0; slot < repacker.stored.slots(0).length; slot++) {
            repacker.copySymbol(slot);
        }
        for (int slot = 0; slot < plain.slots(0).length; slot++) {
            repacker.addRow(slot, plain.bytes(), plain.offset(0, slot));
        }
        return repacker.packed.pieces();
    }

    private void copySymbol(int slot) {
        int symbol = stored.offset(0, slot);
        if (symbol != DataHeader.FREE) {
            packed.begin(0, slot);
            packed.bytes(stored.bytes(), symbol, room.limitOf(symbol) - symbol);
        }
    }

    private void addRow(int slot, Block plain, int piece) {
        if (piece == DataHeader.FREE) {
            return;
        }
        packed.begin(CompressedBlock.ROWS, slot);
        packed.bytes(plain, piece, RowPiece.COLUMN_COUNT);
        if ((plain.u8(piece) & RowPiece.DELETED) != 0) {
            return;
        }
        if (isUnchanged(slot, plain, piece)) {
            int row = stored.offset(CompressedBlock.ROWS, slot);
            packed.bytes(stored.bytes(), row + RowPiece.COLUMN_COUNT, room.limitOf(row) - row - RowPiece.COLUMN_COUNT);
            return;
        }
        List<@Nullable Block> columns = PieceContent.read(plain, piece).columns();
        @Nullable
        Block[] entries = new Block[columns.isEmpty() ? 0 : Math.max(columns.size(), header.permutation().length)];
        for (int column = 0; column < columns.size(); column++) {
            entries[header.placeOf(column)] = columns.get(column);
        }
        packed.u8(entries.length);
        packed.bytes(plain, piece + RowPiece.HEADER_SIZE, RowPiece.addressesSize(plain.u8(piece)));
        if (entries.length > 0 && header.hasFcls()) {
            packed.u8(0);
        }
        for (Block value : entries) {
            CompressedEntries.writeLiteral(value, packed);
        }
    }

    private boolean isUnchanged(int slot, Block plain, int piece) {
        int old = expanded.offset(0, slot);
        return old != DataHeader.FREE
                && expanded.bytes().u8(old) == plain.u8(piece)
                && Arrays.equals(afterLock(expanded.bytes(), old), afterLock(plain, piece));
    }

    private static byte[] afterLock(Block bytes, int piece) {
        int start = piece + RowPiece.COLUMN_COUNT;
        return bytes.slice(start, RowPiece.end(bytes, piece) - start).copy().data();
    }
}
