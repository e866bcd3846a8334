package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import java.nio.ByteBuffer;

/**
 * The header of a table or cluster block (kdbh), with its table and row directories. Source: real blocks of 10g to
 * 26ai.
 *
 * @param base where the header starts; the directories' offsets count from here
 * @param slotCount directory slots of all tables, free ones included
 */
public record DataHeader(Block block, int base, int flags, int tableCount, int slotCount, int freeBegin, int freeEnd) {
    public static final int SIZE = 14;
    /** Stands in the row directory for a slot that holds no piece. */
    public static final int FREE = -1;

    private static final int FIRST_FREE_SLOT = 4;
    private static final int FREE_ON_COMMIT = 12;
    private static final int COMPRESSED = 0x40;
    private static final int ROW_DEPENDENCIES = 0x20;

    public static DataHeader read(Block block) {
        for (int base : TransactionHeader.bodyOffsets(block)) {
            if (base + SIZE < block.size()) {
                DataHeader header = new DataHeader(
                        block,
                        base,
                        block.u8(base),
                        block.u8(base + 1),
                        block.u16(base + 2),
                        block.u16(base + 6),
                        block.u16(base + 8));
                if (header.addsUp()) {
                    return header;
                }
            }
        }
        throw new MalformedBlock("its data header does not add up");
    }

    /**
     * Writes the header of a block whose rows follow its directories with no gap.
     *
     * @param compressionSize the bytes of the {@link CompressionHeader} that will follow, or 0
     */
    public static void write(ByteBuffer block, int base, int compressionSize, int tableCount, int slotCount) {
        short rows = (short) (SIZE + compressionSize + 4 * tableCount + 2 * slotCount);
        block.put(base, (byte) (compressionSize == 0 ? 0 : COMPRESSED));
        block.put(base + 1, (byte) tableCount).putShort(base + 2, (short) slotCount);
        block.putShort(base + 6, rows).putShort(base + 8, rows);
    }

    public boolean compressed() {
        return (flags & COMPRESSED) != 0;
    }

    public boolean rowDependencies() {
        return (flags & ROW_DEPENDENCIES) != 0;
    }

    /** The bytes that the live pieces take by the header's own account (tosp). */
    public int usedOnCommit() {
        return block.size() - CacheHeader.TAIL_SIZE - base - freeBegin - block.u16(base + FREE_ON_COMMIT);
    }

    /** Where the table directory starts in the block. Compression puts bytes of its own before it. */
    public int tableDirectory() {
        return base + freeBegin - 2 * slotCount - 4 * tableCount;
    }

    /** For each table, where in the block each slot's piece starts, or {@link #FREE}. */
    public int[][] pieceOffsets() {
        int rowDirectory = tableDirectory() + 4 * tableCount;
        int limit = block.size() - CacheHeader.TAIL_SIZE;
        int[][] tables = new int[tableCount][];
        int listed = 0;
        int linksToSlot0 = 0;
        for (int table = 0; table < tableCount; table++) {
            int first = block.u16(tableDirectory() + 4 * table);
            int count = block.u16(tableDirectory() + 4 * table + 2);
            Expect.that(
                    count == 0 || (first == listed && first + count <= slotCount),
                    "its table directory does not fit its row directory",
                    first);
            listed += count;
            tables[table] = new int[count];
            for (int slot = 0; slot < count; slot++) {
                int entry = block.u16(rowDirectory + 2 * (first + slot));
                boolean free = isFree(entry);
                Expect.that(free || base + entry + 2 <= limit, "a row starts outside the block", entry);
                linksToSlot0 += entry == 0 ? 1 : 0;
                tables[table][slot] = free ? FREE : base + entry;
            }
        }
        Expect.that(listed == slotCount, "its table directory leaves slots out", listed);
        // A free slot holds the number of the next, so a zero is possible only once, and only if slot 0 is on that
        // list.
        Expect.that(
                linksToSlot0 == 0
                        || (linksToSlot0 == 1
                                && isFree(block.u16(rowDirectory))
                                && block.u16(base + FIRST_FREE_SLOT) != 0),
                "its row directory holds zeros",
                linksToSlot0);
        return tables;
    }

    private boolean isFree(int entry) {
        return entry == 0xFFFF || entry < freeBegin;
    }

    private boolean addsUp() {
        int extra = tableDirectory() - base - SIZE;
        return (compressed() ? extra >= CompressionHeader.FIXED_SIZE : extra == 0)
                && freeBegin <= freeEnd
                && base + freeEnd <= block.size() - CacheHeader.TAIL_SIZE;
    }
}
