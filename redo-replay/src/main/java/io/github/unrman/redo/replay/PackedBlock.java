package io.github.unrman.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.redo.BlockVersion;
import io.github.unrman.decoder.compression.Repacker;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.transaction.PieceEditor;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Lays out recovered rows as a table block that is just large enough. */
final class PackedBlock {
    /** The most that the offsets in a row directory can span. */
    private static final int MAX_BYTES = 0xFFF0;

    private PackedBlock() {}

    /** Takes the headers of a block, and leaves room for its ITL entries. */
    static ByteBuffer of(Block headers, int itlCount, Pieces loose) {
        DataHeader stored = DataHeader.read(headers);
        Pieces pieces = stored.compressed() ? Repacker.pack(stored, loose) : PieceEditor.compact(loose);
        Block compression = headers.slice(
                stored.base() + DataHeader.SIZE, stored.tableDirectory() - stored.base() - DataHeader.SIZE);
        int[][] tables = pieces.tables();
        int slotCount = Arrays.stream(tables).mapToInt(slots -> slots.length).sum();
        int base = TransactionHeader.ITL + ItlEntry.SIZE * itlCount;
        int rows = DataHeader.SIZE + compression.size() + 4 * tables.length + 2 * slotCount;
        Block bytes = pieces.bytes();
        Expect.that(
                rows + bytes.size() <= MAX_BYTES && tables.length <= 0xFF,
                "its rows outgrow any block",
                rows + bytes.size());

        ByteBuffer block = headers.allocate(base + rows + bytes.size() + CacheHeader.TAIL_SIZE);
        block.put(headers.data(), headers.offset(), TransactionHeader.ITL).put(TransactionHeader.FLAGS, (byte) 0);
        DataHeader.write(block, base, compression.size(), tables.length, slotCount);
        block.position(base + DataHeader.SIZE).put(compression.data(), compression.offset(), compression.size());
        int listed = 0;
        for (int[] slots : tables) {
            block.putShort((short) listed).putShort((short) slots.length);
            listed += slots.length;
        }
        for (int[] slots : tables) {
            for (int piece : slots) {
                block.putShort((short) (piece == DataHeader.FREE ? piece : rows + piece));
            }
        }
        return block.put(bytes.data(), bytes.offset(), bytes.size());
    }

    static Block stamp(ByteBuffer block, long version) {
        long scn = BlockVersion.scn(version);
        block.putInt(CacheHeader.SCN_BASE, (int) scn).putShort(CacheHeader.SCN_WRAP, (short) (scn >>> 32));
        block.put(CacheHeader.SEQUENCE, (byte) BlockVersion.sequence(version)).put(CacheHeader.FLAGS, (byte) 0);
        return Block.of(block);
    }
}
