package io.github.unrman.decoder.row;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.RowPiece;
import java.util.Arrays;

/** The entries of an index-organized table's leaf as row pieces: the key columns, then those of the entry's own piece. */
public final class LeafRows {
    private LeafRows() {}

    public static Pieces plain(IndexBlock leaf, int keyColumns) {
        Expect.that(
                leaf.level() == 0 && leaf.keyColumns() == keyColumns && leaf.fixedDataSize() == 0,
                "it is not a leaf with the table's key, by its key columns",
                leaf.keyColumns());
        Block bytes = leaf.block().slice(0, leaf.block().size() - CacheHeader.TAIL_SIZE);
        int[] entries = new int[leaf.entryCount()];
        Arrays.setAll(entries, leaf::entry);
        PieceRoom room = new PieceRoom(new Pieces(bytes, new int[][] {entries}));
        PieceBuffer plain = new PieceBuffer(bytes.bigEndian(), bytes.size() + 4 * entries.length, entries.length);
        for (int slot = 0; slot < entries.length; slot++) {
            int entry = entries[slot];
            int piece = entry + IndexBlock.ENTRY_DATA;
            for (int i = 0; i < keyColumns; i++) {
                Expect.that(leaf.keyLength(piece) != 0, "an index entry has an empty key", entry);
                piece = leaf.keyStart(piece) + Math.max(leaf.keyLength(piece), 0);
            }
            int limit = room.limitOf(entry);
            boolean hasPiece = leaf.hasPiece(entry);
            int flag = hasPiece ? bytes.u8(piece) : RowPiece.WHOLE_ROW;
            int count = keyColumns + (hasPiece ? bytes.u8(piece + RowPiece.COLUMN_COUNT) : 0);
            int end = hasPiece ? RowPiece.end(bytes, piece) : piece;
            int optional = RowPiece.LAST | RowPiece.CONTINUES_IN_NEXT | RowPiece.DELETED;
            Expect.that(
                    (flag & ~optional) == (RowPiece.HEAD | RowPiece.FIRST)
                            && end <= limit
                            && count <= RowPiece.MAX_COLUMNS,
                    "an index entry holds no row, by its flag",
                    flag);
            plain.begin(0, slot);
            plain.u8(flag | ((bytes.u8(entry) & IndexBlock.ENTRY_DELETED) == 0 ? 0 : RowPiece.DELETED));
            plain.u8(bytes.u8(entry + IndexBlock.ENTRY_LOCK));
            plain.u8(count);
            if (RowPiece.hasNextAddress(flag)) {
                plain.bytes(bytes, piece + RowPiece.HEADER_SIZE, RowPiece.ADDRESS_SIZE);
            }
            for (int i = 0, key = entry + IndexBlock.ENTRY_DATA; i < keyColumns; i++) {
                plain.column(bytes, leaf.keyStart(key), leaf.keyLength(key));
                key = leaf.keyStart(key) + Math.max(leaf.keyLength(key), 0);
            }
            if (hasPiece) {
                int columns = piece + RowPiece.columnsOffset(flag);
                plain.bytes(bytes, columns, end - columns);
            }
        }
        return plain.pieces();
    }
}
