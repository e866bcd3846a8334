package io.github.unrman.block.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.IndexBlock;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a BasicFile's index. Those of one LOB follow each other in the order of its pages. Source: a real 11.2
 * LOB index.
 *
 * @param first whether its key is the LOB's start, so that it holds the inode
 * @param data eight chunk addresses, or the inode with four
 */
public record LobIndexEntry(LobId id, boolean first, boolean deleted, int lock, Block data) {
    private static final int DATA_SIZE = 32;
    private static final int KEY = IndexBlock.ENTRY_DATA + DATA_SIZE;
    private static final int PAGE_KEY = KEY + 1 + LobId.SIZE;

    public static boolean isLobIndex(IndexBlock leaf) {
        return leaf.level() == 0 && leaf.fixedDataSize() == DATA_SIZE;
    }

    /** Null if its key has another shape. */
    public static @Nullable LobIndexEntry read(IndexBlock leaf, int index) {
        Block block = leaf.block();
        int at = leaf.entry(index);
        Expect.that(block.u8(at + KEY) != 0, "an index entry has an empty key", at);
        if (block.u8(at + KEY) != LobId.SIZE || block.u8(at + PAGE_KEY) != Integer.BYTES) {
            return null;
        }
        return new LobIndexEntry(
                LobId.read(block, at + KEY + 1),
                block.i32(at + PAGE_KEY + 1) == 0,
                (block.u8(at) & IndexBlock.ENTRY_DELETED) != 0,
                block.u8(at + IndexBlock.ENTRY_LOCK),
                BigEndian.slice(block, at + IndexBlock.ENTRY_DATA, DATA_SIZE));
    }

    public Inode.Chunks inode() {
        return BasicFileInode.readFromIndex(data);
    }
}
