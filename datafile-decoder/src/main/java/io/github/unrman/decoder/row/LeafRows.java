package io.github.unrman.decoder.row;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.data.LeafShape;
import io.github.unrman.block.data.RowPiece;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The entries of an index-organized table's leaf as row pieces: the key columns, then those of the entry's own piece. */
public final class LeafRows {
    private final IndexBlock leaf;
    private final LeafDirectory directory;
    private final Block bytes;
    private final PieceRoom room;
    private final PieceBuffer plain;

    private LeafRows(IndexBlock leaf, LeafDirectory directory) {
        this.leaf = leaf;
        this.directory = directory;
        int[] entries = directory.entries();
        bytes = leaf.block().slice(0, leaf.block().size() - CacheHeader.TAIL_SIZE);
        room = new PieceRoom(new Pieces(bytes, new int[][] {entries, directory.prefixes()}));
        plain = new PieceBuffer(bytes.bigEndian(), bytes.size() + 4 * entries.length, entries.length);
    }

    /** Of the meanings that a prefix's number may have, only those given are tried. */
    public static Pieces plain(IndexBlock leaf, int keyColumns, Set<LeafDirectory.Share> shares) {
        Expect.that(
                leaf.level() == 0 && leaf.keyColumns() == keyColumns && leaf.fixedDataSize() == 0,
                "it is not a leaf with the table's key, by its key columns",
                leaf.keyColumns());
        return onlyReading(leaf, shares).plain.pieces();
    }

    /** Where its entries and their prefixes are. A plain leaf may be of any index. */
    public static LeafDirectory directory(IndexBlock leaf, Set<LeafDirectory.Share> shares) {
        return leaf.isPrefixed()
                ? onlyReading(leaf, shares).directory
                : LeafDirectory.readings(leaf, shares).get(0);
    }

    private static LeafRows onlyReading(IndexBlock leaf, Set<LeafDirectory.Share> shares) {
        List<LeafRows> fitting = readings(leaf, shares);
        if (fitting.size() > 1) {
            throw new MalformedBlock("its prefix-compressed entries fit more than one layout");
        }
        return fitting.get(0);
    }

    /** Every reading that the entries allow. A leaf with none is malformed. */
    public static List<LeafRows> readings(IndexBlock leaf, Set<LeafDirectory.Share> shares) {
        List<LeafRows> fitting = new ArrayList<>();
        MalformedBlock defect = null;
        for (LeafDirectory directory : LeafDirectory.readings(leaf, shares)) {
            try {
                fitting.add(new LeafRows(leaf, directory).convert());
            } catch (MalformedBlock e) {
                defect = e;
            }
        }
        if (fitting.isEmpty()) {
            throw defect != null && !leaf.isPrefixed()
                    ? defect
                    : new MalformedBlock("its prefix-compressed entries fit no known layout");
        }
        return fitting;
    }

    private LeafRows convert() {
        if (directory.prefixColumns() > 0) {
            provePrefixes();
        }
        for (int slot = 0; slot < directory.entries().length; slot++) {
            convert(slot, directory.entries()[slot]);
        }
        return this;
    }

    private void convert(int slot, int entry) {
        int ownColumns = leaf.keyColumns() - directory.prefixColumns();
        int piece = entry + IndexBlock.ENTRY_DATA;
        for (int i = 0; i < ownColumns; i++) {
            piece = leaf.keyStart(piece) + Math.max(leaf.keyLength(piece), 0);
        }
        boolean hasPiece = leaf.hasPiece(entry);
        int flag = hasPiece ? bytes.u8(piece) : RowPiece.WHOLE_ROW;
        int count = leaf.keyColumns() + (hasPiece ? bytes.u8(piece + RowPiece.COLUMN_COUNT) : 0);
        int end = hasPiece ? RowPiece.end(bytes, piece) : piece;
        int optional = RowPiece.LAST | RowPiece.CONTINUES_IN_NEXT | RowPiece.DELETED;
        Expect.that(
                (flag & ~optional) == (RowPiece.HEAD | RowPiece.FIRST)
                        && end <= room.limitOf(entry)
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
        if (directory.prefixColumns() > 0) {
            copyKey(directory.prefixes()[slot], directory.prefixColumns());
        }
        copyKey(entry, ownColumns);
        if (hasPiece) {
            int columns = piece + RowPiece.columnsOffset(flag);
            plain.bytes(bytes, columns, end - columns);
        }
    }

    private void copyKey(int item, int columns) {
        for (int i = 0, key = item + IndexBlock.ENTRY_DATA; i < columns; i++) {
            Expect.that(leaf.keyLength(key) != 0, "an index entry has an empty key", item);
            plain.column(bytes, leaf.keyStart(key), leaf.keyLength(key));
            key = leaf.keyStart(key) + Math.max(leaf.keyLength(key), 0);
        }
    }

    /** The keys must be in order, no prefix may run into another item, and one must end just where the next begins. */
    private void provePrefixes() {
        LeafShape prefixShape = new LeafShape(directory.prefixColumns(), 0);
        LeafShape restShape = new LeafShape(leaf.keyColumns() - directory.prefixColumns(), 0);
        Block lastPrefix = null;
        Block lastRest = null;
        boolean anyTight = false;
        for (int slot = 0; slot < directory.entries().length; slot++) {
            int start = directory.prefixes()[slot];
            Block prefix = prefixShape.key(bytes, start + IndexBlock.ENTRY_DATA);
            Block rest = restShape.key(bytes, directory.entries()[slot] + IndexBlock.ENTRY_DATA);
            int end = start + IndexBlock.ENTRY_DATA + prefix.size();
            int order = lastPrefix == null ? -1 : prefixShape.compare(lastPrefix, prefix);
            order = order != 0 || lastRest == null ? order : restShape.compare(lastRest, rest);
            Expect.that(order <= 0 && end <= room.limitOf(start), "its prefixes do not fit its entries", slot);
            anyTight |= end == room.limitOf(start) || end == LeafDirectory.usableEnd(leaf);
            lastPrefix = prefix;
            lastRest = rest;
        }
        Expect.that(anyTight, "no prefix ends where the next item begins", 0);
    }
}
