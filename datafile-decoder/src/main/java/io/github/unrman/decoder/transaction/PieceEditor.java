package io.github.unrman.decoder.transaction;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.undo.ArraySamples;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.decoder.row.PieceBuffer;
import io.github.unrman.decoder.row.Pieces;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies row changes to a copy of a block's pieces. A change that does not fit the pieces is malformed. */
public final class PieceEditor {
    /** Every change adds a piece to the buffer, so a long replay must drop the old ones now and then. */
    private static final int COMPACT_AT_BYTES = 1 << 18;

    private final Supplier<ArraySamples> arraySamples;
    private PieceBuffer buffer;
    private int compactedSize;

    public PieceEditor(Pieces pieces) {
        this(pieces, () -> ArraySamples.NONE);
    }

    public PieceEditor(Pieces pieces, Supplier<ArraySamples> arraySamples) {
        this.arraySamples = arraySamples;
        buffer = PieceBuffer.copyOf(pieces);
    }

    public Pieces pieces() {
        return buffer.pieces();
    }

    /** The same pieces with nothing between them. Of a deleted one only its flag and lock are kept. */
    public static Pieces compact(Pieces pieces) {
        Block bytes = pieces.bytes();
        int[] slotCounts =
                Arrays.stream(pieces.tables()).mapToInt(slots -> slots.length).toArray();
        PieceBuffer packed = new PieceBuffer(bytes.bigEndian(), Math.min(bytes.size(), 1 << 13), slotCounts);
        for (int table = 0; table < slotCounts.length; table++) {
            for (int slot = 0; slot < slotCounts[table]; slot++) {
                int piece = pieces.offset(table, slot);
                if (piece != DataHeader.FREE) {
                    boolean deleted = (bytes.u8(piece) & RowPiece.DELETED) != 0;
                    packed.begin(table, slot);
                    packed.bytes(bytes, piece, deleted ? RowPiece.COLUMN_COUNT : RowPiece.end(bytes, piece) - piece);
                }
            }
        }
        return packed.pieces();
    }

    /** Null if the slot holds no row. */
    public @Nullable PieceContent piece(int table, int slot) {
        return isLive(table, slot) ? PieceContent.read(pieces().bytes(), live(table, slot)) : null;
    }

    /** Deleted pieces do not count: recovery leaves one where a rollback took an insert back. */
    boolean hasRowLockedBy(int lock) {
        Block bytes = pieces().bytes();
        return Arrays.stream(pieces().tables())
                .flatMapToInt(Arrays::stream)
                .anyMatch(piece -> piece != DataHeader.FREE
                        && (bytes.u8(piece) & RowPiece.DELETED) == 0
                        && bytes.u8(piece + RowPiece.LOCK) == lock);
    }

    /** Leaves in a slot what Oracle does of a deleted row: its flag and its lock. */
    public void markDeleted(int table, int slot, int lock) {
        buffer.begin(table, slot);
        buffer.u8(RowPiece.WHOLE_ROW | RowPiece.DELETED);
        buffer.u8(lock);
    }

    public void apply(RowChange change) {
        apply(change, null);
    }

    /** The same for redo whose undo is at hand, which an array update needs to tell columns of one length apart. */
    public void apply(RowChange change, @Nullable RowChange inverse) {
        if (buffer.size() > compactedSize + COMPACT_AT_BYTES) {
            buffer = PieceBuffer.copyOf(compact(pieces()));
            compactedSize = buffer.size();
        }
        int operation = change.operation();
        switch (operation) {
            case RowChange.INSERT -> insert(change.table(), change.slot(0), change.piece());
            case RowChange.INSERT_MANY -> {
                List<PieceContent> pieces = change.pieces();
                for (int i = 0; i < pieces.size(); i++) {
                    insert(change.table(), change.slot(i), pieces.get(i));
                }
            }
            case RowChange.DELETE, RowChange.DELETE_MANY -> {
                for (int i = 0; i < change.slotCount(); i++) {
                    live(change.table(), change.slot(i));
                    buffer.free(change.table(), change.slot(i));
                }
            }
            case RowChange.LOCK -> buffer.setU8(live(change.table(), change.slot(0)) + RowPiece.LOCK, change.lock());
            case RowChange.OVERWRITE -> replace(change, piece -> change.piece());
            case RowChange.UPDATE -> replace(change, change::updated);
            case RowChange.UPDATE_MANY -> {
                int table = change.table();
                Block bytes = pieces().bytes();
                change.arrayUpdate()
                        .apply(slot -> PieceContent.read(bytes, live(table, slot)), inverse, arraySamples)
                        .forEach((slot, piece) -> write(table, slot, piece));
            }
            case RowChange.CHANGE_NEXT_ADDRESS -> replace(change, piece -> piece.withNextAddress(change.nextAddress()));
            case RowChange.LINK_KEYS, RowChange.LOGMINER, RowChange.LOGMINER_MORE -> {}
            default -> throw new MalformedBlock("row operation 11." + operation + " is not understood");
        }
    }

    private void insert(int table, int slot, PieceContent piece) {
        Expect.that(!isLive(table, slot), "a change inserts into a slot that is taken", slot);
        write(table, slot, piece);
    }

    private void replace(RowChange change, UnaryOperator<PieceContent> edit) {
        PieceContent piece = PieceContent.read(pieces().bytes(), live(change.table(), change.slot(0)));
        write(change.table(), change.slot(0), edit.apply(piece));
    }

    private boolean isLive(int table, int slot) {
        Pieces pieces = pieces();
        int piece = pieces.offset(table, slot);
        return piece != DataHeader.FREE && (pieces.bytes().u8(piece) & RowPiece.DELETED) == 0;
    }

    private int live(int table, int slot) {
        Expect.that(isLive(table, slot), "a change names a slot that holds no row", slot);
        return pieces().offset(table, slot);
    }

    /** Puts a piece in a slot, whatever that held. */
    public void write(int table, int slot, PieceContent piece) {
        int flag = piece.flag();
        buffer.begin(table, slot);
        buffer.u8(flag);
        buffer.u8(piece.lock());
        buffer.u8(piece.columns().size());
        // A key's links to its other blocks are never followed, so they need not be true.
        for (int i = 0; i < RowPiece.clusterFieldsSize(flag); i++) {
            buffer.u8(piece.keySlot());
        }
        if (RowPiece.hasHeadAddress(flag)) {
            buffer.address(piece.headAddress());
        }
        if (RowPiece.hasNextAddress(flag)) {
            buffer.address(piece.nextAddress());
        }

        for (Block value : piece.columns()) {
            if (value == null) {
                buffer.u8(RowPiece.NULL);
            } else {
                buffer.column(value, 0, value.size());
            }
        }
    }
}
