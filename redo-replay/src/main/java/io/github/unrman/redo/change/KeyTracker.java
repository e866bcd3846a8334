package io.github.unrman.redo.change;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.LeafShape;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.redo.LeafChange;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.decoder.transaction.LeafEntry;
import io.github.unrman.redo.replay.LeafImages;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the rows of an index-organized table, by their keys. A change to a row's overflow follows a change to its
 * entry, if only a lock.
 */
final class KeyTracker implements ChangeTracker {
    /** The address that stands for an entry, as the head of its row. */
    private static final long ENTRY = -1;

    private static final class Pending {
        final Step first;
        final @Nullable WholeRow older;
        /** The overflow pieces that it has had or made. */
        final Set<Long> pieces = new HashSet<>();

        LeafEntry entry;
        boolean changed;
        /** Whether it has only been locked or restored so far, so that new values belong to it. */
        boolean awaitsValues;

        Pending(Step first, LeafEntry entry, @Nullable WholeRow older) {
            this.first = first;
            this.entry = entry;
            this.older = older;
        }
    }

    private final PieceHistory history;
    private final KnownPieces known;
    private final LeafShape shape;
    private final Map<Integer, Integer> overflows;
    private final Sink sink;

    /** What the latest record has changed, since history cannot tell the middle of one. */
    private final Map<ByteBuffer, LeafEntry> inRecord = new HashMap<>();

    private @Nullable Pending pending;
    private @Nullable RecordOrder place;

    /** {@code overflows} has the data object of each index segment's overflow. */
    KeyTracker(PieceHistory history, KnownPieces known, int keyColumns, Map<Integer, Integer> overflows, Sink sink) {
        this.history = history;
        this.known = known;
        this.overflows = overflows;
        this.sink = sink;
        shape = new LeafShape(keyColumns, 0);
    }

    @Override
    public void take(Step step) {
        if (!step.place().equals(place)) {
            inRecord.clear();
            known.trim();
        }
        place = step.place();
        if (step.operation() == Operation.INSERT_ENTRY) {
            for (LeafEntry entry : LeafImages.inserted(shape, new LeafChange(step.content()))) {
                finish();
                Pending open = new Pending(step, entry, null);
                open.changed = true;
                pending = open;
                inRecord.put(bytesOf(entry.key()), entry);
            }
        } else if (step.isOnIndex()) {
            shape.keys(history.leafInverse(step).keys()).forEach(key -> changeEntry(step, key));
        } else if (!step.isSupplemental()) {
            known.apply(step, history.inverse(step), (address, piece) -> changeOverflow(step.rows(), address));
        }
    }

    @Override
    public void takeLoad(Step step, long loaded) {
        throw new MalformedBlock("a direct load into an index is not understood");
    }

    @Override
    public void finish() {
        Pending done = pending;
        pending = null;
        if (done == null || !done.changed) {
            return;
        }
        if (done.entry.isLive()) {
            sink.row(
                    done.older == null ? RowEvent.Kind.INSERT : RowEvent.Kind.UPDATE,
                    done.first,
                    0,
                    read(done.first, done.entry),
                    done.older);
        } else {
            sink.row(RowEvent.Kind.DELETE, done.first, 0, WholeRow.require(done.older), null);
        }
    }

    private void changeEntry(Step step, Block key) {
        int operation = step.operation();
        boolean setsValues = operation == Operation.UPDATE_ENTRY_PIECE || operation == Operation.UPDATE_ENTRY_COLUMNS;
        Pending open = pending;
        boolean same = open != null && shape.compare(open.entry.key(), key) == 0;
        if (open == null || !same || !open.awaitsValues || !setsValues) {
            LeafEntry entry = open != null && same ? open.entry : inRecord.get(bytesOf(key));
            entry = entry != null ? entry : history.entry(step, key);
            if (entry == null) {
                throw new MalformedBlock(WholeRow.NOT_WHOLE);
            }
            finish();
            open = new Pending(step, entry, entry.isLive() ? read(step, entry) : null);
            open.pieces.addAll(open.older == null ? Set.of() : open.older.addresses());
            pending = open;
        }
        open.entry = open.entry.after(operation, new LeafChange(step.content()).values());
        open.changed |= operation != Operation.UPDATE_ENTRY_DATA;
        open.awaitsValues = operation == Operation.UPDATE_ENTRY_DATA || operation == Operation.RESTORE_ENTRY;
        inRecord.put(bytesOf(key), open.entry);
    }

    /** A new piece is no row's until an entry or another piece leads to it. */
    private void changeOverflow(RowChange change, long address) {
        Pending open = pending;
        if (change.inserts() || change.operation() == RowChange.LOCK) {
            return;
        }
        if (open == null
                || !(open.pieces.contains(address)
                        || (isWhole(open)
                                && read(open.first, open.entry).addresses().contains(address)))) {
            throw new MalformedBlock("it changes the overflow of a row whose key is not known");
        }
        open.changed = true;
    }

    private boolean isWhole(Pending row) {
        return row.entry.isLive() && assemble(row.first, row.entry) != null;
    }

    private WholeRow read(Step step, LeafEntry entry) {
        return WholeRow.require(assemble(step, entry)).after(shape.columns(entry.key()), shape.keyColumns());
    }

    private @Nullable WholeRow assemble(Step step, LeafEntry entry) {
        PieceContent head = entry.piece().size() == 0
                ? new PieceContent(RowPiece.WHOLE_ROW, 0, 0, 0, 0, List.of())
                : PieceContent.read(entry.piece(), 0);
        Integer overflow = overflows.get(step.dataObjectId());
        Step now = step.at(Objects.requireNonNull(place));
        return WholeRow.read(
                ENTRY,
                address -> address == ENTRY ? head : overflow == null ? null : known.get(now.in(overflow), address));
    }

    private static ByteBuffer bytesOf(Block key) {
        return ByteBuffer.wrap(key.data(), key.offset(), key.size());
    }
}
