package io.github.unrman.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.redo.LeafChange;
import io.github.unrman.block.redo.LeafImage;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.undo.Cleanout;
import io.github.unrman.block.undo.ItlChange;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.decoder.transaction.Leaf;
import io.github.unrman.decoder.transaction.LeafEntry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Applies the changes of one index block, in order. Open transactions are applied too, and later taken back from their
 * undo, since a split carries their entries into other blocks. Leaves are found by their links, so a branch is left as
 * it was.
 */
final class IndexReplay {
    private static final int MAX_UNDO_RECORDS = 200;

    private final Block start;
    private final ReplayContext context;
    private final Itl itl;

    /** Null while it is not a leaf. */
    private @Nullable EntryReplay entries;

    private boolean isStoredBranch;

    /** {@code isEmpty} says that the block has only been formatted. */
    IndexReplay(Block start, boolean isEmpty, ReplayContext context) {
        this.start = start;
        this.context = context;
        itl = new Itl(start);
        IndexBlock stored = isEmpty ? null : IndexBlock.find(start);
        isStoredBranch = stored != null && stored.level() > 0;
        entries = stored == null || isStoredBranch
                ? null
                : new EntryReplay(Leaf.read(stored, context.prefixShares(stored)));
    }

    /** Moves the record's cursor. */
    void apply(RedoRecord change) {
        switch (change.operation()) {
            case Operation.CLEANOUT -> cleanOut(Cleanout.read(change.firstField(), 0), true);
            case Operation.COMMIT_CLEANOUT -> itl.commit(change.firstField());
            case Operation.WRITE_LEAF -> write(change);
            case Operation.LOAD_ROOT -> become(LeafImages.emptyRoot(change.fields()));
            case Operation.INSERT_ENTRY,
                    Operation.PURGE_ENTRY,
                    Operation.DELETE_ENTRY,
                    Operation.RESTORE_ENTRY,
                    Operation.UPDATE_ENTRY_DATA,
                    Operation.UPDATE_ENTRY_PIECE,
                    Operation.UPDATE_ENTRY_COLUMNS -> changeEntries(change);
            case Operation.LOCK_INDEX_BLOCK, Operation.UNLOCK_INDEX_BLOCK, Operation.SAVE_LEAF -> doubtDeleted();
            case Operation.SET_NEXT_LEAF, Operation.SET_PREVIOUS_LEAF -> relink(change);
            case Operation.EMPTY_LEAF -> {
                Expect.that(
                        entries().leaf().entries().stream().noneMatch(LeafEntry::isLive),
                        "it empties a leaf that has entries",
                        entries().leaf().entries().size());
                entries().leaf().entries().clear();
            }
            case Operation.SPLIT_ROOT, Operation.WRITE_BRANCH -> entries = null;
            case Operation.INSERT_CHILD, Operation.PURGE_CHILD ->
                Expect.that(entries == null, "it changes a branch, but the block's level is a leaf's", 0);
            case Operation.LINK_FREELIST -> {}
            default -> throw new MalformedBlock("the operation is not understood");
        }
    }

    /** The leaf, or the branch as it was. A block that is neither has only its headers. */
    ByteBuffer block() {
        if (entries == null) {
            return isStoredBranch ? start.copy().buffer() : IndexBlock.bare(start);
        }
        ByteBuffer block = entries.leaf().pack(start, itl.size());
        itl.write(block);
        return block;
    }

    private void doubtDeleted() {
        if (entries != null) {
            entries.doubtDeleted();
        }
    }

    /**
     * The place of the new link is not known, so it is the one other block of the index that the change names. The
     * chain of leaves proves it, as each must name an earlier one. A wrong end of the chain would go unnoticed.
     */
    private void relink(RedoRecord change) {
        doubtDeleted();
        if (entries == null && change.operation() == Operation.SET_PREVIOUS_LEAF) {
            return;
        }
        Leaf leaf = entries().leaf();
        int[] words = change.fields().stream()
                .skip(1)
                .flatMapToInt(field -> IntStream.range(0, field.size() / 4).map(i -> field.i32(4 * i)))
                .distinct()
                .toArray();
        int[] links = Arrays.stream(words)
                .filter(word -> word != 0 && word != change.rdba() && word != leaf.next() && word != leaf.previous())
                .filter(word -> context.holdsBlockOf(change.dataObjectId(), word))
                .toArray();
        if (change.operation() == Operation.SET_NEXT_LEAF) {
            Expect.that(links.length == 1, "it unlinks the last leaf, or its new link cannot be told", links.length);
            entries().link(links[0], leaf.previous());
        } else if (links.length == 1
                || (links.length == 0 && Arrays.stream(words).anyMatch(word -> word == 0))) {
            entries().link(leaf.next(), links.length == 0 ? 0 : links[0]);
        }
    }

    private void write(RedoRecord change) {
        LeafImage image = new LeafImage(change.fields());
        if (image.isNew()) {
            become(LeafImages.of(image, image.shape(), image.previous()));
            ItlChange carried = ItlChange.read(change.firstField());
            replaceItl(carried.operation() == ItlChange.REPLACE_ALL ? carried.allEntries() : List.of(), change);
        } else {
            entries()
                    .split(LeafImages.of(
                            image, entries().leaf().shape(), entries().leaf().previous()));
        }
        for (LeafEntry entry : entries().leaf().entries()) {
            Expect.that(
                    entry.lock() == 0
                            || !entry.isLive()
                            || !itl.get(entry.lock()).isUnused(),
                    "an entry is locked by no known transaction",
                    entry.lock());
        }
    }

    private void become(Leaf leaf) {
        entries = new EntryReplay(leaf);
        isStoredBranch = false;
    }

    private void changeEntries(RedoRecord change) {
        int operation = change.operation();
        LeafChange fields = new LeafChange(change.fields());
        ItlChange entry = ItlChange.read(change.firstField());
        int lock = fields.itl();
        Uba latest = itl.get(lock).uba();
        cleanOut(entry.cleanouts(), false);
        switch (entry.operation()) {
            case ItlChange.TAKE -> take(lock, entry, change);
            case ItlChange.MOVE_UBA -> itl.moveUba(lock, entry.uba());
            case ItlChange.REPLACE_ALL -> replaceItl(entry.allEntries(), change);
            case ItlChange.CLEAR -> itl.clear(lock);
            case ItlChange.RESTORE -> itl.set(lock, entry.entry());
            case ItlChange.NONE -> {}
            default -> throw new MalformedBlock("its ITL operation " + entry.operation() + " is not understood");
        }
        int undoFile = change.fileOfUndoApplied();
        if (undoFile >= 0) {
            entries().takeBack(operation, fields, () -> keysInUndo(latest, undoFile, change.scn()));
        } else {
            UndoRecord undo = UndoAddition.find(change, itl.get(lock).uba());
            entries()
                    .apply(
                            operation,
                            fields,
                            undo != null && undo.hasWholeKeys()
                                    ? undo.leafUndo().keys()
                                    : null);
        }
        if (entry.operation() == ItlChange.CLEAR || entry.operation() == ItlChange.RESTORE) {
            entries().release(lock, false);
        }
    }

    /** The keys of a transaction's changes to this leaf, the latest first, as far as its undo is at hand. */
    private List<Block> keysInUndo(Uba latest, int undoFile, long scn) {
        List<Block> keys = new ArrayList<>();
        UndoRecord record = context.undoRecord(latest, undoFile, scn);
        while (record != null && record.hasWholeKeys() && keys.size() < MAX_UNDO_RECORDS) {
            keys.add(record.leafUndo().keys());
            ItlChange before = record.itlChange();
            record = before.operation() == ItlChange.MOVE_UBA ? context.undoRecord(before.uba(), undoFile, scn) : null;
        }
        return keys;
    }

    private void take(int lock, ItlChange entry, RedoRecord change) {
        if (!entry.xid().equals(itl.get(lock).xid())) {
            entries().release(lock, false);
        }
        enter(lock, new ItlEntry(entry.xid(), entry.uba(), 0, 0, 0, 0), change);
    }

    private void replaceItl(List<ItlEntry> all, RedoRecord change) {
        for (int lock = 1; lock <= Math.max(all.size(), itl.size()); lock++) {
            if (lock <= all.size()) {
                enter(lock, all.get(lock - 1), change);
            } else {
                itl.clear(lock);
            }
        }
    }

    /** A transaction that the logs show to end in time needs no word from its undo segment. */
    private void enter(int lock, ItlEntry entry, RedoRecord change) {
        itl.set(lock, entry);
        if (!entry.isUnused()
                && !entry.isCommitted()
                && context.outcome(entry.xid(), change) != DataReplay.Outcome.OPEN) {
            itl.cleanOut(List.of(lock));
        }
    }

    private void cleanOut(List<Integer> locks, boolean purges) {
        itl.cleanOut(locks);
        for (int lock : locks) {
            if (entries != null) {
                entries.release(lock, purges);
            }
        }
    }

    EntryReplay entries() {
        if (entries == null) {
            throw new MalformedBlock("the block is not a leaf");
        }
        return entries;
    }
}
