package io.github.unrman.redo.change;

import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.model.RowId;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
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

    record Key(int dataObjectId, long address) {}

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

    /** The piece that a step changes in one of its slots. Its undo often tells, which spares reading the block. */
    @Nullable
    PieceContent changedBy(Step step, int index, @Nullable RowChange inverse) {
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

    void put(Key key, @Nullable PieceContent piece) {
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
        int buffer = piece.columns().stream()
                .filter(Objects::nonNull)
                .findFirst()
                .map(value -> value.data().length)
                .orElse(0);
        return PIECE_BYTES + buffer + (long) COLUMN_BYTES * piece.columns().size();
    }
}
