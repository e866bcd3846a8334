package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.lob.LobIndexEntry;
import io.github.unrman.decoder.compression.CompressedBlock;
import io.github.unrman.decoder.row.LeafRows;
import io.github.unrman.decoder.row.PieceLayout;
import java.util.EnumSet;
import java.util.stream.IntStream;

/** Applies to a block the checks that a scan would, with no need of its table. */
public final class BlockStructure {
    private BlockStructure() {}

    /**
     * Checks a block of a table, cluster, index-organized table or LOB index, and passes over any other.
     *
     * @throws io.github.unrman.block.MalformedBlock if it does not add up
     */
    public static void check(Block block) {
        if (CacheHeader.isEncrypted(block) || CacheHeader.isMarkedCorrupt(block)) {
            return;
        }
        if (TransactionHeader.is(TransactionHeader.TABLE, block)) {
            checkRows(DataHeader.read(block));
        } else if (TransactionHeader.is(TransactionHeader.INDEX, block)) {
            IndexBlock index = IndexBlock.find(block);
            if (index != null && index.level() == 0) {
                checkLeaf(index);
            }
        }
    }

    private static void checkRows(DataHeader header) {
        if (!header.compressed()) {
            PieceLayout.requireAny(header);
        } else if (CompressedBlock.isKnown(header)) {
            CompressedBlock.read(header).expand();
        }
    }

    private static void checkLeaf(IndexBlock leaf) {
        IntStream entries = IntStream.range(0, leaf.entryCount());
        if (LobIndexEntry.isLobIndex(leaf)) {
            entries.forEach(entry -> LobIndexEntry.read(leaf, entry));
        } else if (leaf.fixedDataSize() == 0
                && (leaf.isOfTable()
                        || (!leaf.isPrefixed() && entries.anyMatch(entry -> leaf.hasPiece(leaf.entry(entry)))))) {
            LeafRows.readings(leaf, EnumSet.allOf(LeafDirectory.Share.class));
        }
    }
}
