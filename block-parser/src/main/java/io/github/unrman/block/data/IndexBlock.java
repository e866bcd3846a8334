package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A branch or leaf of a B-tree. A leaf's entry is a flag, a lock, some fixed data, and the key columns. Source: real
 * leaves of 11.2 to 19c, and a branch of 12.1.
 *
 * @param base where the index header starts; the directory's offsets count from here
 * @param level 0 for a leaf
 */
public record IndexBlock(Block block, int base, int level, int entryCount) {
    public static final int ENTRY_DELETED = 0x01;
    /** In an index-organized table: a row piece follows the key. */
    public static final int ENTRY_HAS_PIECE = 0x04;

    public static final int ENTRY_LOCK = 1;
    public static final int ENTRY_DATA = 2;
    public static final int LEAF_DIRECTORY = 36;

    private static final int FLAGS = 2;
    private static final int OF_TABLE = 0x10;
    private static final int KEY_COLUMNS = 3;
    static final int ENTRY_COUNT = 8;
    static final int FREE_BEGIN = 10;
    private static final int LEFTMOST_CHILD = 16;
    private static final int NEXT_LEAF = 20;
    private static final int PREVIOUS_LEAF = 24;
    private static final int FIXED_DATA_SIZE = 28;
    private static final int BRANCH_DIRECTORY = 28;

    private static final int TWO_BYTE_LENGTH = 0x80;

    public static IndexBlock read(Block block) {
        IndexBlock found = find(block);
        if (found == null) {
            throw new MalformedBlock("its index header does not add up");
        }
        return found;
    }

    /** Null if it has no index header. */
    public static @Nullable IndexBlock find(Block block) {
        for (int base : TransactionHeader.bodyOffsets(block)) {
            IndexBlock found = at(block, base);
            if (found != null) {
                return found;
            }
        }
        for (int base : TransactionHeader.bodyOffsets(block)) {
            if (LeafDirectory.isPrefixed(block, base)) {
                return new IndexBlock(block, base, 0, block.u16(base + ENTRY_COUNT));
            }
        }
        return null;
    }

    /** A block with only the headers of this one, which is all that recovery knows of a new branch. */
    public static ByteBuffer bare(Block headers) {
        return headers.allocate(TransactionHeader.ITL)
                .put(headers.data(), headers.offset(), TransactionHeader.ITL_COUNT)
                .put(TransactionHeader.KIND, (byte) TransactionHeader.INDEX);
    }

    public static boolean isBare(Block block) {
        return block.size() == TransactionHeader.ITL;
    }

    /** Null unless the header of a plain index block starts here. */
    public static @Nullable IndexBlock at(Block block, int base) {
        if (base + LEAF_DIRECTORY >= block.size()) {
            return null;
        }
        int level = block.u8(base);
        int entries = block.u16(base + ENTRY_COUNT);
        boolean addsUp = block.u16(base + FREE_BEGIN) == (level == 0 ? LEAF_DIRECTORY : BRANCH_DIRECTORY) + 2 * entries;
        return addsUp ? new IndexBlock(block, base, level, entries) : null;
    }

    /** Writes the header of a leaf. */
    public static void writeLeaf(ByteBuffer block, int base, LeafShape shape, int entries, int next, int previous) {
        block.put(base + KEY_COLUMNS, (byte) shape.keyColumns()).put(base + FIXED_DATA_SIZE, (byte) shape.dataSize());
        block.putShort(base + ENTRY_COUNT, (short) entries)
                .putShort(base + FREE_BEGIN, (short) (LEAF_DIRECTORY + 2 * entries));
        block.putInt(base + NEXT_LEAF, next).putInt(base + PREVIOUS_LEAF, previous);
    }

    public int keyColumns() {
        return block.u8(base + KEY_COLUMNS);
    }

    /** Whether it calls itself a block of an index-organized table. That flag is only recalled. */
    public boolean isOfTable() {
        return (block.u8(base + FLAGS) & OF_TABLE) != 0;
    }

    /** Whether a row piece follows the key of the entry that starts here. */
    public boolean hasPiece(int entry) {
        return (block.u8(entry) & ENTRY_HAS_PIECE) != 0;
    }

    /** Of a leaf: whether its entries share their leading key columns, in which case only {@link LeafDirectory} finds them. */
    public boolean isPrefixed() {
        return level == 0 && block.u16(base + FREE_BEGIN) != LEAF_DIRECTORY + 2 * entryCount;
    }

    /** Of a branch. */
    public int leftmostChild() {
        return block.i32(base + LEFTMOST_CHILD);
    }

    /** Of a leaf; 0 in the last. */
    public int nextLeaf() {
        return block.i32(base + NEXT_LEAF);
    }

    /** Of a leaf; 0 in the first. */
    public int previousLeaf() {
        return block.i32(base + PREVIOUS_LEAF);
    }

    /** Of a leaf: the size of the data before each entry's key. */
    public int fixedDataSize() {
        return block.u8(base + FIXED_DATA_SIZE);
    }

    /** Where an entry starts in the block. Entries are in key order. */
    public int entry(int index) {
        int offset = block.u16(base + (level == 0 ? LEAF_DIRECTORY : BRANCH_DIRECTORY) + 2 * index);
        Expect.that(
                offset >= block.u16(base + FREE_BEGIN)
                        && base + offset + ENTRY_DATA <= block.size() - CacheHeader.TAIL_SIZE,
                "an index entry starts outside the block",
                offset);
        return base + offset;
    }

    /** The length of the key column that starts here, or -1 for NULL. */
    public int keyLength(int column) {
        return keyLength(block, column);
    }

    public int keyStart(int column) {
        return keyStart(block, column);
    }

    static int keyLength(Block block, int column) {
        int first = block.u8(column);
        if (first == RowPiece.NULL) {
            return -1;
        }
        return first < TWO_BYTE_LENGTH ? first : (first - TWO_BYTE_LENGTH) << 8 | block.u8(column + 1);
    }

    static int keyStart(Block block, int column) {
        int first = block.u8(column);
        return column + (first < TWO_BYTE_LENGTH || first == RowPiece.NULL ? 1 : 2);
    }
}
