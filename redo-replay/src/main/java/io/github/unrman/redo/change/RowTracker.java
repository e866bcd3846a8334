package io.github.unrman.redo.change;

import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.block.undo.Supplement;
import io.github.unrman.model.RowId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns one transaction's changes to pieces into changes to rows. Only supplemental logging marks where the change to a
 * chained row ends, so one stays pending until a step shows that it is over. What does not fit is a
 * {@link MalformedBlock}.
 */
final class RowTracker implements ChangeTracker {
    /** The owner of a piece that has been inserted, and is not yet seen in a chain. */
    private static final long UNLINKED = -1;
    /** Past this the owners are forgotten. Oracle changes a row's head shortly before its other pieces. */
    private static final int MAX_OWNERS = 200_000;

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

    /** What supplemental logging told of the latest step. */
    private @Nullable Supplement supplement;

    RowTracker(PieceHistory history, KnownPieces known, Sink sink) {
        this.history = history;
        this.known = known;
        this.sink = sink;
    }

    @Override
    public void take(Step step) {
        if (step.isSupplemental()) {
            RowChange logged = history.inverse(step);
            heed(step, logged == null ? null : Supplement.of(logged));
            return;
        }
        RowChange change = step.rows();
        if (last == null || !last.place().equals(step.place())) {
            known.trim();
        }
        last = step;
        RowChange inverse = change.inserts() && !isUpdating(step) ? null : history.inverse(step);
        heed(step, inverse == null ? null : Supplement.of(inverse));
        known.apply(step, inverse, (address, piece) -> note(step, change, address, piece));
    }

    @Override
    public void takeLoad(Step step, long loaded) {
        finish();
        known.clear();
        Step first = step.at(new RecordOrder(loaded, 0, step.place().position()));
        Expect.that(!history.isOfCluster(), "a direct load into a cluster is not understood", 0);
        int slots = DataHeader.read(step.content().get(0)).slotCount();
        for (int slot = 0; slot < slots; slot++) {
            long address = RowId.address(step.rdba(), slot);
            PieceContent piece = known.get(step, address);
            if (piece != null && piece.has(RowPiece.HEAD)) {
                sink.row(RowEvent.Kind.INSERT, first, address, WholeRow.require(read(step, address)), null);
            }
        }
    }

    @Override
    public void finish() {
        Pending done = pending;
        pending = null;
        if (done == null || last == null) {
            return;
        }
        if (done.kind != RowEvent.Kind.DELETE) {
            WholeRow row = WholeRow.require(read(done.first.at(last.place()), done.head));
            sink.row(
                    done.kind,
                    done.first,
                    done.head,
                    history.withKey(done.first.at(last.place()), row),
                    done.older == null ? null : history.withKey(done.first, done.older));
        } else {
            WholeRow row = done.older != null ? done.older : WholeRow.read(done.head, done.removed::get);
            sink.row(done.kind, done.first, done.head, history.withKey(done.first, WholeRow.require(row)), null);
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
            open = new Pending(
                    kind, step, head, kind == RowEvent.Kind.UPDATE ? WholeRow.require(read(step, head)) : null);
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

    private static KnownPieces.Key key(Step step, long address) {
        return new KnownPieces.Key(step.dataObjectId(), address);
    }
}
