package io.github.unrman.decoder.transaction;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.data.LeafShape;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.decoder.row.LeafRows;
import io.github.unrman.decoder.row.PieceRoom;
import io.github.unrman.decoder.row.Pieces;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * An index leaf, taken apart to be changed.
 *
 * @param entries in key order
 */
public record Leaf(LeafShape shape, int next, int previous, List<LeafEntry> entries) {
    /** The most that the offsets in a directory can span. */
    private static final int MAX_BYTES = 0xFFF0;

    public Leaf {
        for (int i = 1; i < entries.size(); i++) {
            Expect.that(
                    shape.compare(entries.get(i - 1).key(), entries.get(i).key()) <= 0, "its keys are out of order", i);
        }
    }

    /** Gives each entry of a prefix-compressed leaf its whole key, by which undo names it. */
    public static Leaf read(IndexBlock leaf, Set<LeafDirectory.Share> shares) {
        LeafShape shape = LeafShape.of(leaf);
        LeafDirectory directory = LeafRows.directory(leaf, shares);
        LeafShape prefix = new LeafShape(directory.prefixColumns(), 0);
        LeafShape own = new LeafShape(shape.keyColumns() - prefix.keyColumns(), shape.dataSize());
        Block bytes = leaf.block().slice(0, leaf.block().size() - CacheHeader.TAIL_SIZE);
        PieceRoom room = new PieceRoom(new Pieces(bytes, new int[][] {directory.entries(), directory.prefixes()}));
        List<LeafEntry> entries = new ArrayList<>();
        for (int start : directory.entries()) {
            LeafEntry entry = LeafEntry.read(own, bytes, start);
            int end = start + entry.size();
            Block rest = bytes.slice(end, room.limitOf(start) - end);
            if (prefix.keyColumns() > 0) {
                entry = entry.behind(prefix.key(bytes, directory.prefixes()[entries.size()] + IndexBlock.ENTRY_DATA));
            }
            boolean hasPiece = shape.dataSize() == 0 && (bytes.u8(start) & IndexBlock.ENTRY_HAS_PIECE) != 0;
            entries.add(hasPiece ? entry.holding(LeafEntry.pieceAt(rest, 0)) : entry);
        }
        return new Leaf(shape, leaf.nextLeaf(), leaf.previousLeaf(), entries);
    }

    /** The place of the last entry with this key, or else {@code -1 - } the place where it would go. */
    public int find(Block key) {
        int low = 0;
        for (int high = entries.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (shape.compare(entries.get(middle).key(), key) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low > 0 && shape.compare(entries.get(low - 1).key(), key) == 0 ? low - 1 : -1 - low;
    }

    /** Lays it out under the headers of a block, and leaves room for ITL entries. */
    public ByteBuffer pack(Block headers, int itlCount) {
        List<LeafEntry> kept = entries.stream()
                .filter(entry -> entry.isLive() || entry.lock() != 0)
                .toList();
        int base = TransactionHeader.ITL + ItlEntry.SIZE * itlCount;
        int at = IndexBlock.LEAF_DIRECTORY + 2 * kept.size();
        int size = at + kept.stream().mapToInt(LeafEntry::size).sum();
        Expect.that(size <= MAX_BYTES, "its entries outgrow any block", size);
        ByteBuffer block = headers.allocate(base + size + CacheHeader.TAIL_SIZE);
        block.put(headers.data(), headers.offset(), TransactionHeader.ITL).put(TransactionHeader.FLAGS, (byte) 0);
        block.put(TransactionHeader.KIND, (byte) TransactionHeader.INDEX);
        IndexBlock.writeLeaf(block, base, shape, kept.size(), next, previous);
        block.position(base + IndexBlock.LEAF_DIRECTORY);
        for (LeafEntry entry : kept) {
            block.putShort((short) at);
            at += entry.size();
        }
        for (LeafEntry entry : kept) {
            int hasPiece = entry.piece().size() == 0 ? 0 : IndexBlock.ENTRY_HAS_PIECE;
            block.put((byte) (hasPiece | (entry.isLive() ? 0 : IndexBlock.ENTRY_DELETED)))
                    .put((byte) entry.lock());
            for (Block part : List.of(entry.data(), entry.key(), entry.piece())) {
                block.put(part.data(), part.offset(), part.size());
            }
        }
        return block;
    }
}
