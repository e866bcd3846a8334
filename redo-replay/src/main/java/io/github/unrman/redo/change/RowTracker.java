package io.github.unrman.redo.change;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.block.undo.Supplement;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.transaction.PieceEditor;
import io.github.unrman.model.RowId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns one transaction's changes to pieces into changes to rows. Only supplemental logging marks where the change to a
 * chained row ends, so one stays pending until a step shows that it is over. What does not fit is a
 * {@link MalformedBlock}.
 */
final class RowTracker {
    /** The owner of a piece that has been inserted, and is not yet seen in a chain. */
    private static final long UNLINKED = -1;
    /** Past this the owners are forgotten. Oracle changes a row's head shortly before its other pieces. */
    private static final int MAX_OWNERS = 200_000;

    private static final String NOT_WHOLE =
            "the rest of its row is neither in the logs nor in a backup among the sources";

    /** Takes the changes to rows. The row of a DELETE is the one that was deleted. */
    interface Sink {
        void row(RowEvent.Kind kind, Step first, long address, WholeRow row, @Nullable WholeRow older);
    }

    private static final class Pending {
        final Step first;
        final long head;
        final @Nullable WholeRow older;
        final Set<Long> changed = new HashSet<>();
        final Map<Long, PieceContent> removed = new HashMap<>();
        RowEvent.Kind kind;

        Pending(RowEvent.Kind kind, Step first, long head, @Nullable WholeRow older) {
            this.kind = kind;
            this.first = first;
            this.head = head;
            this.older = older;
        }
    }

    private final PieceHistory history;
    private final KnownPieces known;
    private final Sink sink;
    private final Map<KnownPieces.Key, Long> owners = new HashMap<>();
    private @Nullable Pending pending;
    private @Nullable Step last;

    /** Of the latest step. */
    private @Nullable Supplement supplement;

    RowTracker(PieceHistory history, KnownPieces known, Sink sink) {
        this.history = history;
        this.known = known;
        this.sink = sink;
    }

    void take(Step step) {
        if (step.isSupplemental()) {
            RowChange logged = history.inverse(step);
            heed(step, logged == null ? null : Supplement.of(logged));
            return;
        }
        RowChange change = step.rows();
        if (!change.isUnderstoodAs(step.operation()) || change.changesNoPiece() || change.table() != 0) {
            throw new MalformedBlock("the operation is not understood");
        }
        if (last == null || !last.place().equals(step.place())) {
            known.trim();
        }
        last = step;
        RowChange inverse = change.inserts() && !isUpdating(step) ? null : history.inverse(step);
        heed(step, inverse == null ? null : Supplement.of(inverse));
        PieceEditor editor =
                new PieceEditor(new Pieces(Block.of(new byte[0], change.field().bigEndian()), new int[0][]));
        List<@Nullable PieceContent> before = new ArrayList<>();
        for (int i = 0; i < change.slotCount(); i++) {
            PieceContent piece = change.inserts() ? null : known.changedBy(step, i, inverse);
            if (piece != null) {
                editor.write(0, change.slot(i), piece);
            } else if (change.operation() == RowChange.LOCK) {
                return;
            } else if (!change.inserts()) {
                throw new MalformedBlock(NOT_WHOLE);
            }
            before.add(piece);
        }
        editor.apply(change, inverse);
        for (int i = 0; i < change.slotCount(); i++) {
            long address = RowId.address(step.rdba(), change.slot(i));
            PieceContent after = editor.piece(0, change.slot(i));
            PieceContent old = before.get(i);
            if (old != null) {
                known.put(key(step, address), old);
            }
            note(step, change, address, old != null ? old : Objects.requireNonNull(after));
            known.put(key(step, address), after);
        }
    }

    /** Takes the rows of a block that a direct load wrote. The step must be placed after the whole load. */
    void takeLoad(Step step, long loaded) {
        finish();
        known.clear();
        Step first = step.at(new RecordOrder(loaded, 0, step.place().position()));
        int slots = DataHeader.read(step.content().get(0)).slotCount();
        for (int slot = 0; slot < slots; slot++) {
            long address = RowId.address(step.rdba(), slot);
            PieceContent piece = known.get(step, address);
            if (piece != null && piece.has(RowPiece.HEAD)) {
                sink.row(RowEvent.Kind.INSERT, first, address, require(read(step, address)), null);
            }
        }
    }

    /** Gives the pending change. */
    void finish() {
        Pending done = pending;
        pending = null;
        if (done == null || last == null) {
            return;
        }
        if (done.kind != RowEvent.Kind.DELETE) {
            WholeRow row = require(read(done.first.at(last.place()), done.head));
            sink.row(done.kind, done.first, done.head, row, done.older);
        } else {
            WholeRow row = done.older != null ? done.older : WholeRow.read(done.head, done.removed::get);
            sink.row(done.kind, done.first, done.head, require(row), null);
        }
    }

    private boolean isUpdating(Step step) {
        return pending != null
                && pending.kind == RowEvent.Kind.UPDATE
                && pending.first.dataObjectId() == step.dataObjectId();
    }

    /** Ends a pending update where supplemental logging says that it is over. */
    private void heed(Step step, @Nullable Supplement next) {
        boolean over = (supplement != null && supplement.isLast()) || (next != null && next.isFirst());
        supplement = next;
        Pending open = pending;
        if (over && open != null && isUpdating(step) && read(step, open.head) != null) {
            finish();
        }
    }

    /** Sees a step before its piece is changed. */
    private void note(Step step, RowChange change, long address, PieceContent piece) {
        boolean isHead = piece.has(RowPiece.HEAD);
        Pending open = pending;
        if (change.operation() == RowChange.LOCK) {
            if (isHead && read(step, address) != null) {
                finish();
            }
            return;
        }
        if (!isHead && change.inserts()) {
            owners.put(key(step, address), UNLINKED);
            return;
        }
        if (!isHead && change.deletes() && open != null && open.kind == RowEvent.Kind.DELETE) {
            open.removed.put(address, piece);
            return;
        }
        long head = isHead ? address : ownerOf(step, address, piece);
        if (head == UNLINKED) {
            return;
        }
        if (open == null || !continues(open, step, change, head, address)) {
            finish();
            RowEvent.Kind kind = change.inserts()
                    ? RowEvent.Kind.INSERT
                    : change.deletes() && isHead ? RowEvent.Kind.DELETE : RowEvent.Kind.UPDATE;
            open = new Pending(kind, step, head, kind == RowEvent.Kind.UPDATE ? require(read(step, head)) : null);
            pending = open;
        }
        open.changed.add(address);
        if (change.deletes() && isHead) {
            open.kind = RowEvent.Kind.DELETE;
            open.removed.put(address, piece);
        }
    }

    private boolean continues(Pending open, Step step, RowChange change, long head, long address) {
        if (open.head != head || open.first.dataObjectId() != step.dataObjectId() || change.inserts()) {
            return false;
        }
        // A statement starts at the head, and gives a piece new values once.
        boolean again = open.kind != RowEvent.Kind.UPDATE
                || switch (change.isArrayUpdate() ? RowChange.UPDATE : change.operation()) {
                    case RowChange.UPDATE -> address == head || open.changed.contains(address);
                    case RowChange.OVERWRITE -> open.changed.contains(address);
                    default -> change.deletes() && address == head;
                };
        return !again || read(step, head) == null;
    }

    private long ownerOf(Step step, long address, PieceContent piece) {
        Pending open = pending;
        if (open != null && open.first.dataObjectId() == step.dataObjectId()) {
            read(step, open.head);
        }
        if (supplement != null && supplement.head() != 0 && !owners.containsKey(key(step, address))) {
            read(step, supplement.head());
        }
        Long owner = owners.get(key(step, address));
        if (owner == null && !RowPiece.hasHeadAddress(piece.flag())) {
            throw new MalformedBlock("it changes a part of a chained row whose head is not known");
        }
        return owner == null ? piece.headAddress() : owner;
    }

    /** Reads a row as it now is, and notes whose its pieces are. */
    private @Nullable WholeRow read(Step step, long head) {
        WholeRow row = WholeRow.read(head, address -> known.get(step, address));
        if (row != null) {
            if (owners.size() > MAX_OWNERS) {
                owners.clear();
            }
            row.addresses().forEach(address -> owners.put(key(step, address), head));
        }
        return row;
    }

    private static WholeRow require(@Nullable WholeRow row) {
        if (row == null) {
            throw new MalformedBlock(NOT_WHOLE);
        }
        return row;
    }

    private static KnownPieces.Key key(Step step, long address) {
        return new KnownPieces.Key(step.dataObjectId(), address);
    }
}
