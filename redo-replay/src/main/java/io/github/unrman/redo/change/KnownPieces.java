package io.github.unrman.redo.change;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.transaction.PieceEditor;
import io.github.unrman.model.RowId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The row pieces of a table as its committed changes are taken in commit order. That is the order of the changes to any
 * one row, since a row stays locked until its transaction ends.
 */
final class KnownPieces {
    private static final int MAX_BYTES = 32 << 20;
    /** About what a piece takes in the heap besides its values. */
    private static final int PIECE_BYTES = 200;

    private static final int COLUMN_BYTES = 40;

    record Key(int dataObjectId, long address) {
        /** A long's own hash folds block numbers onto slots, so that thousands of addresses would share each. */
        @Override
        public int hashCode() {
            return dataObjectId + Long.hashCode(address * 0x9E3779B97F4A7C15L);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.dataObjectId == dataObjectId && key.address == address;
        }
    }

    private final PieceHistory history;

    /** A slot that was emptied has null: history would give what it held before the record. */
    private final Map<Key, @Nullable PieceContent> pieces = new LinkedHashMap<>();

    private long bytes;

    KnownPieces(PieceHistory history) {
        this.history = history;
    }

    /** Null if there is none, or it is not known. */
    @Nullable
    PieceContent get(Step step, long address) {
        Key key = new Key(step.dataObjectId(), address);
        PieceContent piece = pieces.get(key);
        return piece != null || pieces.containsKey(key) ? piece : history.before(step, address);
    }

    /**
     * Applies a step to the pieces.
     *
     * @param observer sees each piece before it is changed, or a new one before it is there
     */
    void apply(Step step, @Nullable RowChange undo, BiConsumer<Long, PieceContent> observer) {
        RowChange change = step.rows().isUnderstoodAs(step.operation()) ? history.plain(step, step.rows()) : null;
        if (change == null || change.changesNoPiece() || change.table() != history.table()) {
            throw new MalformedBlock("the operation is not understood");
        }
        RowChange inverse = undo == null ? null : history.plain(step, undo);
        PieceEditor editor =
                new PieceEditor(new Pieces(Block.of(new byte[0], change.field().bigEndian()), new int[0][]));
        List<@Nullable PieceContent> before = new ArrayList<>();
        for (int i = 0; i < change.slotCount(); i++) {
            PieceContent piece = change.inserts() ? null : changedBy(step, i, inverse);
            if (piece != null) {
                editor.write(change.table(), change.slot(i), piece);
            } else if (change.operation() == RowChange.LOCK) {
                return;
            } else if (!change.inserts()) {
                throw new MalformedBlock(WholeRow.NOT_WHOLE);
            }
            before.add(piece);
        }
        editor.apply(change, inverse);
        for (int i = 0; i < change.slotCount(); i++) {
            Key key = new Key(step.dataObjectId(), RowId.address(step.rdba(), change.slot(i)));
            PieceContent after = editor.piece(change.table(), change.slot(i));
            PieceContent old = before.get(i);
            if (old != null) {
                put(key, old);
            }
            observer.accept(key.address(), old != null ? old : Objects.requireNonNull(after));
            put(key, after);
        }
    }

    /** The piece that a step changes in one of its slots. Its undo often tells, which spares reading the block. */
    private @Nullable PieceContent changedBy(Step step, int index, @Nullable RowChange inverse) {
        RowChange change = step.rows();
        int slot = change.slot(index);
        if (inverse != null && (inverse.inserts() || inverse.operation() == RowChange.OVERWRITE)) {
            for (int i = 0; i < inverse.slotCount(); i++) {
                if (inverse.slot(i) == slot) {
                    return inverse.operation() == RowChange.INSERT_MANY
                            ? inverse.pieces().get(i)
                            : inverse.piece();
                }
            }
        }
        return get(step, RowId.address(step.rdba(), slot));
    }

    private void put(Key key, @Nullable PieceContent piece) {
        bytes -= pieces.containsKey(key) ? weight(pieces.remove(key)) : 0;
        pieces.put(key, piece);
        bytes += weight(piece);
    }

    /** Forgets the oldest pieces. Only between records, since history cannot tell the middle of one. */
    void trim() {
        for (Iterator<@Nullable PieceContent> oldest = pieces.values().iterator(); bytes > MAX_BYTES; oldest.remove()) {
            bytes -= weight(oldest.next());
        }
    }

    void clear() {
        pieces.clear();
        bytes = 0;
    }

    private static long weight(@Nullable PieceContent piece) {
        if (piece == null) {
            return PIECE_BYTES;
        }
        int buffer = 0;
        for (int i = 0; buffer == 0 && i < piece.columns().size(); i++) {
            Block value = piece.columns().get(i);
            buffer = value == null ? 0 : value.data().length;
        }
        return PIECE_BYTES + buffer + (long) COLUMN_BYTES * piece.columns().size();
    }
}
