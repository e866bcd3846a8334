package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.row.SettledBlock;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.model.ByteWords;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;

/**
 * Leaves out of two scans the rows that lie unchanged in blocks that have changed. The later blocks are noted first, then the
 * earlier scan runs, and then the later. It is safe for many threads.
 */
public final class UnchangedRows {
    /** Blocks past this are decoded whole. */
    private static final long MOST_BYTES = 64 << 20;

    private static final int BYTES_PER_BLOCK = 160;

    /** The digest of a slot that holds no whole row. */
    private static final long NONE = 0;

    private record Later(long[] digests, BitSet alsoEarlier) {}

    private final Map<Long, Later> blocks = new ConcurrentHashMap<>();
    private final AtomicLong bytes = new AtomicLong();

    /** For the earlier scan. */
    public SlotFilter earlier() {
        return (file, number, block) -> {
            Later later = blocks.get(BlockSet.key(file.number(), number));
            if (later == null || !block.isExact() || block.pieces().tables().length != 1) {
                return block;
            }
            long[] digests = digests(block.pieces());
            for (int slot = 0; slot < Math.min(digests.length, later.digests.length); slot++) {
                later.alsoEarlier.set(slot, digests[slot] != NONE && digests[slot] == later.digests[slot]);
            }
            return without(block, later.alsoEarlier::get);
        };
    }

    /** For the later scan. */
    public SlotFilter later() {
        return (file, number, block) -> {
            Later later = blocks.get(BlockSet.key(file.number(), number));
            return later == null || later.alsoEarlier.isEmpty() ? block : without(block, later.alsoEarlier::get);
        };
    }

    boolean hasRoom() {
        return bytes.get() < MOST_BYTES;
    }

    /** Takes a block's committed rows at the later moment. */
    void note(Datafile file, long number, Pieces committed) {
        if (committed.tables().length == 1) {
            long[] digests = digests(committed);
            bytes.addAndGet(BYTES_PER_BLOCK + (long) Long.BYTES * digests.length);
            blocks.put(BlockSet.key(file.number(), number), new Later(digests, new BitSet()));
        }
    }

    private static long[] digests(Pieces pieces) {
        Block bytes = pieces.bytes();
        int[] slots = pieces.slots(0);
        long[] digests = new long[slots.length];
        for (int slot = 0; slot < slots.length; slot++) {
            int piece = slots[slot];
            if (piece != DataHeader.FREE && bytes.u8(piece) == RowPiece.WHOLE_ROW) {
                // The lock byte comes before, and changes without the row.
                digests[slot] = digest(bytes, piece + RowPiece.COLUMN_COUNT, RowPiece.end(bytes, piece));
            }
        }
        return digests;
    }

    private static long digest(Block bytes, int start, int end) {
        long digest = RowDigest.mix(1, end - start);
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            digest = RowDigest.mix(digest, ByteWords.get(bytes.data(), bytes.offset() + at));
        }
        long rest = 0;
        for (; at < end; at++) {
            rest = rest << Byte.SIZE | bytes.u8(at);
        }
        return RowDigest.mix(digest, rest);
    }

    private static SettledBlock without(SettledBlock block, IntPredicate leftOut) {
        int[] slots = block.pieces().slots(0).clone();
        for (int slot = 0; slot < slots.length; slot++) {
            slots[slot] = leftOut.test(slot) ? DataHeader.FREE : slots[slot];
        }
        return new SettledBlock(
                new Pieces(block.pieces().bytes(), new int[][] {slots}),
                block.undecidedLocks(),
                block.laterLocks(),
                block.doubts(),
                block.cause());
    }
}
