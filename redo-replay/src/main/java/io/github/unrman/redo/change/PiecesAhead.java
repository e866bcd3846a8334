package io.github.unrman.redo.change;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.redo.index.BlockChanges;
import io.github.unrman.redo.replay.DataReplay;
import io.github.unrman.redo.sort.ScratchFile;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pieces that a busy block's later changes will find in their slots, kept on disk. Commit order jumps between more
 * blocks than memory holds, so without this each change would replay all of its block's earlier ones.
 */
final class PiecesAhead implements AutoCloseable {
    private static final int LEAST_CHANGES = 8;
    private static final int MAX_BLOCKS = 400_000;
    private static final int CHANGES_PER_WRITE = 1024;

    /** For each change, where its pieces start in the file, and their length. */
    private static final int ENTRY_BYTES = Long.BYTES + Integer.BYTES;

    /** Before each piece, its table, slot and length. */
    private static final int LABEL_BYTES = 3 * Character.BYTES;

    /** The entries of a block's changes, from one number to before another. */
    private record Entries(int dataObjectId, int first, int end, long start, boolean bigEndian) {}

    private final Map<Long, Entries> blocks = new HashMap<>();
    private final ScratchFile file = new ScratchFile();

    /** The piece in a slot just before a change to that slot, or null if it was not kept. */
    @Nullable
    PieceContent before(long blockKey, int dataObjectId, int change, int table, int slot) {
        Entries entries = blocks.get(blockKey);
        if (entries == null
                || entries.dataObjectId != dataObjectId
                || change < entries.first
                || change >= entries.end) {
            return null;
        }
        ByteBuffer entry = ByteBuffer.allocate(ENTRY_BYTES);
        file.read(entries.start + (long) (change - entries.first) * ENTRY_BYTES, entry);
        ByteBuffer pieces = ByteBuffer.allocate(entry.getInt(Long.BYTES));
        file.read(entry.getLong(0), pieces);
        for (int at = 0; at < pieces.capacity(); at += LABEL_BYTES + pieces.getChar(at + 2 * Character.BYTES)) {
            if (pieces.getChar(at) == table && pieces.getChar(at + Character.BYTES) == slot) {
                return PieceContent.read(Block.of(pieces.array(), entries.bigEndian), at + LABEL_BYTES);
            }
        }
        return null;
    }

    /** Whether {@link #keep} is worth calling for a replay that stands before a change. */
    boolean wants(long blockKey, int change, BlockChanges all) {
        Entries kept = blocks.get(blockKey);
        return all.size() - change >= LEAST_CHANGES && (kept == null ? blocks.size() < MAX_BLOCKS : kept.end < change);
    }

    /** Uses up a replay that stands before a change. It goes on until the block is made anew or a change does not fit. */
    void keep(long blockKey, DataReplay replay, int first, BlockChanges all) {
        int end = all.firstNewFrom(first);
        long start = file.reserve((long) (end - first) * ENTRY_BYTES);
        boolean sound = true;
        int next = first;
        while (sound && next < end) {
            long place = start + (long) (next - first) * ENTRY_BYTES;
            ByteArrayOutputStream pieces = new ByteArrayOutputStream();
            int[] ends = new int[Math.min(CHANGES_PER_WRITE, end - next)];
            int count = 0;
            while (count < ends.length && (sound = takeAndApply(replay, all.change(next), pieces))) {
                ends[count++] = pieces.size();
                next++;
            }
            long piecesStart = file.reserve(pieces.size());
            file.write(piecesStart, ByteBuffer.wrap(pieces.toByteArray()));
            ByteBuffer entries = ByteBuffer.allocate(count * ENTRY_BYTES);
            for (int i = 0, from = 0; i < count; from = ends[i++]) {
                entries.putLong(piecesStart + from).putInt(ends[i] - from);
            }
            file.write(place, entries.flip());
        }
        boolean bigEndian = replay.rows().pieces().bytes().bigEndian();
        blocks.put(blockKey, new Entries(replay.dataObjectId(), first, next, start, bigEndian));
    }

    @Override
    public void close() {
        file.close();
    }

    /** False if the change does not fit. Whoever needs what follows it will then meet that for themselves. */
    private static boolean takeAndApply(DataReplay replay, RedoRecord change, ByteArrayOutputStream into) {
        try {
            DataReplay.requireClear(change);
            RowChange rows = Operation.layer(change.operation()) == Operation.ROW_LAYER
                    ? RowChange.ofRedo(change.fields())
                    : null;
            if (rows != null && rows.isUnderstoodAs(change.operation()) && !rows.changesNoPiece()) {
                take(replay.rows().pieces(), replay.plain(rows), into);
            }
            replay.apply(change);
            return true;
        } catch (MalformedBlock e) {
            return false;
        }
    }

    private static void take(Pieces pieces, RowChange change, ByteArrayOutputStream into) {
        Block bytes = pieces.bytes();
        for (int i = 0; i < change.slotCount(); i++) {
            int piece = pieces.offset(change.table(), change.slot(i));
            if (piece != DataHeader.FREE && (bytes.u8(piece) & RowPiece.DELETED) == 0) {
                int length = RowPiece.end(bytes, piece) - piece;
                Expect.that(length <= Character.MAX_VALUE, "a piece is longer than any block", length);
                into.writeBytes(ByteBuffer.allocate(LABEL_BYTES)
                        .putChar((char) change.table())
                        .putChar((char) change.slot(i))
                        .putChar((char) length)
                        .array());
                into.write(bytes.data(), bytes.offset() + piece, length);
            }
        }
    }
}
