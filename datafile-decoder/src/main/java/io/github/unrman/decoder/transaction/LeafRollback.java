package io.github.unrman.decoder.transaction;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.undo.ItlChange;
import io.github.unrman.block.undo.LeafUndo;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.UndoRecord;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes back, in one index leaf, the transactions that are still open. Their undo leads back through the leaves that
 * this one was split from, so it is applied by key, and passed over where the key went elsewhere.
 */
final class LeafRollback {
    /** A bulk insert's undo runs on through all its earlier leaves, so reading stops this far after every entry is back. */
    private static final int CHECKED_RECORDS = 200;

    private final UndoReader undo;
    private final Block block;
    private final Leaf leaf;

    LeafRollback(UndoReader undo, Block block, Set<LeafDirectory.Share> shares) {
        this.undo = undo;
        this.block = block;
        leaf = Leaf.read(IndexBlock.read(block), shares);
    }

    /** Gives the leaf without the changes under some ITL entries. */
    Block run(BitSet open) {
        open.stream().forEach(this::takeBack);
        return Block.of(leaf.pack(block, TransactionHeader.itlCount(block)));
    }

    private void takeBack(int lock) {
        Xid xid = TransactionHeader.itl(block, lock).xid();
        BitSet pending = new BitSet();
        for (int place = 0; place < leaf.entries().size(); place++) {
            pending.set(place, leaf.entries().get(place).lock() == lock);
        }
        Set<Uba> seen = new HashSet<>();
        Uba uba = TransactionHeader.itl(block, lock).uba();
        for (int spare = pending.isEmpty() ? 0 : CHECKED_RECORDS; spare > 0; spare -= pending.isEmpty() ? 1 : 0) {
            UndoRecord record = undo.record(xid, uba, TransactionHeader.dataObjectId(block));
            if (record.isTreeChange()
                    && seen.isEmpty()
                    && pending.stream()
                            .noneMatch(place -> leaf.entries().get(place).isLive())) {
                // A split that is under way holds a place for the entry that caused it, and changes no row.
                return;
            }
            require(record.isLeafChange() && seen.add(uba) && seen.size() <= Rollback.MAX_RECORDS, xid);
            require(record.leafUndo().itl() == lock && apply(record.leafUndo(), pending), xid);
            ItlChange itl = record.itlChange();
            if (itl.operation() == ItlChange.CLEAR || itl.operation() == ItlChange.RESTORE) {
                return;
            }
            require(itl.operation() == ItlChange.MOVE_UBA, xid);
            uba = itl.uba();
        }
    }

    /** False if it names an entry that its transaction does not hold. */
    private boolean apply(LeafUndo change, BitSet pending) {
        List<Block> keys = leaf.shape().keys(change.keys());
        boolean purges = change.operation() == Operation.PURGE_ENTRY;
        Expect.that(
                keys.size() == 1 || purges || change.operation() == Operation.RESTORE_ENTRY,
                "an undo record updates several index entries",
                keys.size());
        // Keys without their prefixes would be passed over as those of other leaves.
        Expect.that(!change.countsOtherThan(keys.size()), "an undo record's keys are not whole", keys.size());
        for (Block key : keys) {
            int place = leaf.find(key);
            if (place >= 0) {
                if (!pending.get(place)) {
                    return false;
                }
                leaf.entries().set(place, leaf.entries().get(place).after(change.operation(), change.values()));
                pending.set(place, !purges && (keys.size() > 1 || change.heldLock()));
            }
        }
        return true;
    }

    private static void require(boolean sound, Xid xid) {
        if (!sound) {
            throw Rollback.brokenChain(xid);
        }
    }
}
