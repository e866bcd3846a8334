package io.github.unrman.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.LeafShape;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.redo.LeafChange;
import io.github.unrman.block.redo.LeafImage;
import io.github.unrman.block.undo.Fields;
import io.github.unrman.decoder.transaction.Leaf;
import io.github.unrman.decoder.transaction.LeafEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads the leaves and entries that changes hold whole. */
public final class LeafImages {
    private LeafImages() {}

    /** Its directory's offsets are not known to count from anywhere, so the entries are read one after another. */
    static Leaf of(LeafImage image, LeafShape shape, int previous) {
        Block bytes = image.entries();
        List<LeafEntry> entries = new ArrayList<>();
        for (int at = 0;
                at < bytes.size();
                at += entries.get(entries.size() - 1).size()) {
            LeafEntry entry = LeafEntry.read(shape, bytes, at);
            int end = at + entry.size();
            // No entry's flag has the head bit, so a byte with it starts this entry's row piece.
            boolean hasPiece = shape.dataSize() == 0 && end < bytes.size() && (bytes.u8(end) & RowPiece.HEAD) != 0;
            entries.add(hasPiece ? entry.holding(LeafEntry.pieceAt(bytes, end)) : entry);
        }
        Expect.that(entries.size() == image.count(), "its entries do not add up to their count", entries.size());
        entries.sort(Comparator.comparing(LeafEntry::key, shape::compare));
        return new Leaf(shape, image.next(), previous, entries);
    }

    /** The entries that an insert adds. */
    public static List<LeafEntry> inserted(LeafShape shape, LeafChange change) {
        List<LeafEntry> entries = new ArrayList<>();
        Block contents = change.contents();
        int at = 0;
        for (Block key : shape.keys(change.keys())) {
            Block data = contents.slice(at, shape.dataSize());
            Block piece =
                    shape.dataSize() == 0 && contents.size() > 0 ? LeafEntry.pieceAt(contents, at) : data.slice(0, 0);
            at += data.size() + piece.size();
            entries.add(new LeafEntry(LeafEntry.State.LIVE, change.itl(), data, key, piece));
        }
        Expect.that(
                entries.size() == change.count() && at == contents.size(),
                "its entries do not fill their fields",
                entries.size());
        return entries;
    }

    /** The root of an index that was built with no entries (10.31), whose third field is its header. */
    static Leaf emptyRoot(List<Block> fields) {
        IndexBlock root = IndexBlock.at(Fields.require(fields, 2), 0);
        if (root == null || root.level() != 0 || root.entryCount() != 0) {
            throw new MalformedBlock("an index that is built with its entries is not understood");
        }
        return new Leaf(LeafShape.of(root), root.nextLeaf(), root.previousLeaf(), new ArrayList<>());
    }
}
