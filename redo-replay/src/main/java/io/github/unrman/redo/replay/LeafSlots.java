package io.github.unrman.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.decoder.transaction.Leaf;
import io.github.unrman.decoder.transaction.LeafEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entry that a change means. Oracle purges some deleted entries without logging it, so a slot alone only
 * narrows that down. A change comes with undo that has the key, and a rollback takes back the latest change.
 */
final class LeafSlots {
    private static final String UNCLEAR = "it cannot be told which entry is in a slot that it names";

    /** By ITL entry, the keys of each change that this replay saw and that has not been taken back. */
    private final Map<Integer, Deque<List<Block>>> changes = new HashMap<>();

    void note(int lock, List<Block> keys) {
        changes.computeIfAbsent(lock, each -> new ArrayDeque<>()).push(keys);
    }

    /** The keys of the latest change under an ITL entry, or null if that was before the replay. */
    @Nullable
    List<Block> takeBack(int lock) {
        Deque<List<Block>> made = changes.get(lock);
        return made == null ? null : made.poll();
    }

    void forget(int lock) {
        changes.remove(lock);
    }

    /** Forgets the keys that a split took away. */
    void keepTo(Leaf leaf) {
        changes.replaceAll((lock, made) -> made.stream()
                .map(keys -> keys.stream().filter(key -> leaf.find(key) >= 0).toList())
                .filter(keys -> !keys.isEmpty())
                .collect(Collectors.toCollection(ArrayDeque::new)));
    }

    /** Checks that a place can be a slot, drops the entries that this shows to be purged, and gives the new place. */
    static int align(Leaf leaf, int place, int slot) {
        if (place == slot) {
            return place;
        }
        List<LeafEntry> before = leaf.entries().subList(0, place);
        long doubtful = before.stream().filter(LeafSlots::mayBePurged).count();
        Expect.that(slot < place && slot >= place - doubtful, "its key is not in the slot that it names", slot);
        if (slot == place - doubtful) {
            before.removeIf(LeafSlots::mayBePurged);
        }
        return before.size();
    }

    /** The keys of the entries that fit a change and are in its slots, if those can be read in only one way. */
    static List<Block> keysIn(Leaf leaf, List<Integer> slots, Predicate<LeafEntry> fits) {
        List<Block> keys = new ArrayList<>();
        // The slots of a purge of several might each count without the entries purged before.
        boolean twoWays = slots.size() > 1;
        for (int slot : slots) {
            List<Block> found = candidates(leaf, slot, fits);
            Expect.that(found.size() == 1 && !keys.contains(found.get(0)), UNCLEAR, slot);
            twoWays &= slot >= slots.get(0)
                    && !candidates(leaf, slot + keys.size(), fits).isEmpty();
            keys.add(found.get(0));
        }
        Expect.that(!twoWays, UNCLEAR, slots.size());
        return keys;
    }

    static boolean areClear(Leaf leaf, List<Integer> slots, Predicate<LeafEntry> fits) {
        try {
            keysIn(leaf, slots, fits);
            return true;
        } catch (MalformedBlock e) {
            return false;
        }
    }

    static boolean mayName(Leaf leaf, int slot, Block key) {
        return !candidates(leaf, slot, entry -> leaf.shape().compare(entry.key(), key) == 0)
                .isEmpty();
    }

    private static List<Block> candidates(Leaf leaf, int slot, Predicate<LeafEntry> fits) {
        List<Block> found = new ArrayList<>();
        for (int place = 0, certain = 0; place < leaf.entries().size() && certain <= slot; place++) {
            LeafEntry entry = leaf.entries().get(place);
            if (place >= slot && fits.test(entry)) {
                found.add(entry.key());
            }
            certain += mayBePurged(entry) ? 0 : 1;
        }
        return found;
    }

    private static boolean mayBePurged(LeafEntry entry) {
        return entry.state() == LeafEntry.State.MAYBE_PURGED;
    }
}
