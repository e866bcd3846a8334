package io.github.unrman.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.redo.LeafChange;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.decoder.transaction.Leaf;
import io.github.unrman.decoder.transaction.LeafEntry;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies changes to the entries of one leaf, whether or not they commit. */
final class EntryReplay {
    private final LeafSlots slots = new LeafSlots();
    private Leaf leaf;

    EntryReplay(Leaf leaf) {
        this.leaf = leaf;
    }

    Leaf leaf() {
        return leaf;
    }

    void link(int next, int previous) {
        leaf = new Leaf(leaf.shape(), next, previous, leaf.entries());
    }

    /** Keeps the entries that stay after a split, which must be the first of those that the leaf had. */
    void split(Leaf rest) {
        Iterator<LeafEntry> had =
                leaf.entries().stream().filter(LeafEntry::isLive).iterator();
        for (LeafEntry entry : rest.entries()) {
            Expect.that(
                    !entry.isLive()
                            || (had.hasNext() && leaf.shape().compare(had.next().key(), entry.key()) == 0),
                    "the entries that stay are not the first that the leaf had",
                    rest.entries().size());
        }
        leaf = rest;
        slots.keepTo(rest);
    }

    /** Frees what an ITL entry locks. {@code purges} says that its deleted entries surely go. */
    void release(int lock, boolean purges) {
        slots.forget(lock);
        leaf.entries().removeIf(entry -> purges && entry.lock() == lock && entry.state() == LeafEntry.State.DELETED);
        leaf.entries()
                .replaceAll(entry -> entry.lock() != lock
                        ? entry
                        : entry.with(entry.isLive() ? LeafEntry.State.LIVE : LeafEntry.State.MAYBE_PURGED, 0));
    }

    /** Marks deletes as perhaps purged, after a change whose cleanouts were not read. Any of them may have committed. */
    void doubtDeleted() {
        leaf.entries()
                .replaceAll(entry -> entry.isLive() ? entry : entry.with(LeafEntry.State.MAYBE_PURGED, entry.lock()));
    }

    /** {@code undoKeys} are those in the change's undo, if that is at hand. */
    void apply(int operation, LeafChange change, @Nullable Block undoKeys) {
        if (operation == Operation.INSERT_ENTRY) {
            insert(change);
            return;
        }
        List<Block> keys = keysOf(change, undoKeys == null ? null : leaf.shape().keys(undoKeys), entry -> true);
        keys.forEach(key -> edit(operation, change, key, false));
        slots.note(change.itl(), keys);
    }

    /**
     * Applies a change that a rollback makes.
     *
     * @param undoKeys gives the keys of the transaction's changes, the latest first. It is costly
     */
    void takeBack(int operation, LeafChange change, Supplier<List<Block>> undoKeys) {
        boolean marks = operation == Operation.PURGE_ENTRY
                || operation == Operation.DELETE_ENTRY
                || operation == Operation.RESTORE_ENTRY;
        Predicate<LeafEntry> fits = entry -> entry.lock() == change.itl()
                && (!marks
                        || (entry.isLive() == (operation != Operation.RESTORE_ENTRY)
                                && (change.isArray() || hasSize(entry, change))));
        List<Block> known = slots.takeBack(change.itl());
        if (known == null && !LeafSlots.areClear(leaf, change.slots(), fits)) {
            // A split may have taken some of a change's entries away, or all.
            known = undoKeys.get().stream()
                    .map(field -> leaf.shape().keys(field).stream()
                            .filter(key -> leaf.find(key) >= 0
                                    && fits.test(leaf.entries().get(leaf.find(key))))
                            .toList())
                    .filter(keys -> !keys.isEmpty())
                    .findFirst()
                    .filter(keys -> LeafSlots.mayName(leaf, change.slots().get(0), keys.get(0)))
                    .orElse(null);
        }
        keysOf(change, known, fits).forEach(key -> edit(operation, change, key, true));
    }

    private List<Block> keysOf(LeafChange change, @Nullable List<Block> known, Predicate<LeafEntry> fits) {
        List<Block> keys = known != null ? known : LeafSlots.keysIn(leaf, change.slots(), fits);
        Expect.that(
                keys.size() == change.count(),
                "it cannot be told which entries it changes, of their number",
                change.count());
        return keys;
    }

    private void edit(int operation, LeafChange change, Block key, boolean backwards) {
        int place = leaf.find(key);
        Expect.that(place >= 0, "it changes an entry that the leaf does not have", change.slot());
        place = change.isArray() ? place : LeafSlots.align(leaf, place, change.slot());
        LeafEntry before = leaf.entries().get(place);
        LeafEntry entry = before.after(operation, change.values());
        Expect.that(
                change.isArray() ? entry.isLive() != before.isLive() : hasSize(entry, change),
                "its entry is not of the size that it names",
                entry.size());
        if (operation == Operation.PURGE_ENTRY) {
            leaf.entries().remove(place);
        } else {
            // A rollback may give the lock up, and does not say so in a known way.
            LeafEntry.State deleted = backwards ? LeafEntry.State.MAYBE_PURGED : LeafEntry.State.DELETED;
            leaf.entries().set(place, entry.with(entry.isLive() ? LeafEntry.State.LIVE : deleted, change.itl()));
        }
    }

    private void insert(LeafChange change) {
        List<LeafEntry> entries = LeafImages.inserted(leaf.shape(), change);
        entries.forEach(entry -> insert(entry, change));
        slots.note(change.itl(), entries.stream().map(LeafEntry::key).toList());
    }

    private void insert(LeafEntry entry, LeafChange change) {
        int found = leaf.find(entry.key());
        if (found >= 0) {
            LeafEntry old = leaf.entries().remove(found);
            Expect.that(
                    !old.isLive() && (old.lock() != entry.lock() || old.state() == LeafEntry.State.MAYBE_PURGED),
                    "it inserts a key that the leaf has",
                    found);
        }
        int place = found >= 0 ? found : -1 - found;
        if (!change.isArray()) {
            Expect.that(
                    isSize(entry, entry.size(), change), "its entry is not of the size that it names", entry.size());
            place = LeafSlots.align(leaf, place, change.slot());
        }
        leaf.entries().add(place, entry);
    }

    /** In a table that is all key, what seemed a stored entry's piece is free space. */
    private boolean hasSize(LeafEntry entry, LeafChange change) {
        return isSize(entry, entry.size(), change)
                || isSize(entry, entry.size() - entry.piece().size(), change);
    }

    /** In a prefix-compressed leaf the size that a change names may leave the prefix out. */
    private boolean isSize(LeafEntry entry, int whole, LeafChange change) {
        return leaf.shape().hasPrefixOf(entry.key(), whole - change.entrySize());
    }
}
